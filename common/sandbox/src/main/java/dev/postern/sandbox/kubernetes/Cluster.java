package dev.postern.sandbox.kubernetes;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.json.StrictJson;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/** Every request that the sandbox makes of Kubernetes. A failure is a {@link SandboxUnavailableException}. */
final class Cluster {
    private static final int FORBIDDEN = 403;
    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;
    private static final int PATCH_REFUSED = 422;

    private final KubernetesClient client;
    private final String namespace;

    Cluster(KubernetesClient client, String namespace) {
        this.client = client;
        this.namespace = namespace;
    }

    void ping() {
        ask("list", pods -> pods.list(new ListOptionsBuilder().withLimit(1L).build()));
    }

    /** Our Pods, but for those being deleted. */
    List<SandboxPod> all() {
        return live(ask("list", pods -> pods.withLabel(SandboxPod.WORKLOAD).list()));
    }

    List<SandboxPod> serving(String key) {
        return live(ask("list", pods -> pods.withLabel(SandboxPod.WORKLOAD, key).list()));
    }

    /** Empty if the namespace's quota is used up. */
    Optional<SandboxPod> create(Pod pod) {
        return askUnless(
                "create",
                refusal -> refusal.getCode() == FORBIDDEN && reason(refusal).contains("exceeded quota"),
                pods -> pods.resource(pod).create());
    }

    /** Replaces the claim in one step. Empty if it is no longer the one that was seen, or the Pod is gone. */
    Optional<SandboxPod> swapClaim(SandboxPod seen, String claim) {
        ArrayNode patch = StrictJson.array();
        step(patch, "test", SandboxPod.CLAIM, seen.annotation(SandboxPod.CLAIM));
        step(patch, "replace", SandboxPod.CLAIM, claim);
        if (seen.annotation(SandboxPod.IMAGES).isEmpty()) {
            step(patch, "add", SandboxPod.IMAGES, seen.images());
        }
        return askUnless(
                "patch",
                refusal -> List.of(NOT_FOUND, CONFLICT, PATCH_REFUSED).contains(refusal.getCode()),
                pods -> pods.resource(seen.resource()).patch(PatchContext.of(PatchType.JSON), patch.toString()));
    }

    void delete(String name) {
        ask("delete", pods -> pods.withName(name).delete());
    }

    /** The Pod once the condition holds or the time is up, and empty if it is gone. */
    Optional<SandboxPod> await(String name, Predicate<SandboxPod> condition, Duration patience) {
        return askUnless("watch", refusal -> false, pods -> {
            try {
                return pods.withName(name)
                        .waitUntilCondition(
                                pod -> pod == null || condition.test(new SandboxPod(pod)),
                                patience.toMillis(),
                                TimeUnit.MILLISECONDS);
            } catch (KubernetesClientTimeoutException late) {
                return pods.withName(name).get();
            }
        });
    }

    /** Runs one of our scripts in the keeper container. */
    ExecWatch exec(String name, String script, List<String> arguments, OutputStream stderr) {
        return ask(
                "exec into",
                pods -> pods.withName(name)
                        .inContainer(PodTemplate.KEEPER)
                        .redirectingInput()
                        .redirectingOutput()
                        .writingError(stderr)
                        .exec(PodTemplate.python(PodTemplate.script(script), arguments)
                                .toArray(String[]::new)));
    }

    private interface Request<T> extends Function<NonNamespaceOperation<Pod, PodList, PodResource>, T> {}

    private <T> T ask(String verb, Request<T> request) {
        try {
            return request.apply(client.pods().inNamespace(namespace));
        } catch (KubernetesClientException e) {
            throw unavailable(verb, e);
        }
    }

    private Optional<SandboxPod> askUnless(
            String verb, Predicate<KubernetesClientException> expected, Request<Pod> request) {
        try {
            return Optional.ofNullable(request.apply(client.pods().inNamespace(namespace)))
                    .map(SandboxPod::new);
        } catch (KubernetesClientException e) {
            if (expected.test(e)) {
                return Optional.empty();
            }
            throw unavailable(verb, e);
        }
    }

    private SandboxUnavailableException unavailable(String verb, KubernetesClientException cause) {
        return new SandboxUnavailableException(
                "could not " + verb + " Pods in namespace " + namespace + " (" + reason(cause)
                        + "); check postern.sandbox.kubernetes.*, and this service account's Role there",
                cause);
    }

    private static String reason(KubernetesClientException failure) {
        if (failure.getStatus() != null && failure.getStatus().getMessage() != null) {
            return failure.getStatus().getMessage();
        }
        return String.valueOf(failure.getCause() == null ? failure : failure.getCause());
    }

    private static void step(ArrayNode patch, String operation, String annotation, String value) {
        patch.addObject()
                .put("op", operation)
                .put("path", "/metadata/annotations/" + annotation.replace("/", "~1"))
                .put("value", value);
    }

    private static List<SandboxPod> live(PodList list) {
        return list.getItems().stream()
                .filter(pod -> pod.getMetadata().getDeletionTimestamp() == null)
                .map(SandboxPod::new)
                .toList();
    }
}
