package dev.postern.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.sandbox.SandboxLimits;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A namespace of a test's own under Pod Security {@code restricted}, and a client with a service's rights alone. */
final class LabNamespace implements AutoCloseable {
    static final String IMAGE = "postern/runtime:0.2.0";
    static final Duration AHEAD = Duration.ofSeconds(5);
    static final Duration IDLE = Duration.ofMinutes(10);

    private static final String KUBECONFIG = "POSTERN_TEST_KUBECONFIG";
    private static final String OBJECTS = """
            apiVersion: v1
            kind: Namespace
            metadata: {name: NAME, labels: {pod-security.kubernetes.io/enforce: restricted}}
            ---
            apiVersion: v1
            kind: ServiceAccount
            metadata: {name: default, namespace: NAME}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: Role
            metadata: {name: sandbox, namespace: NAME}
            rules:
              - {apiGroups: [""], resources: [pods], verbs: [create, get, list, watch, patch, delete]}
              - {apiGroups: [""], resources: [pods/exec], verbs: [create, get]}
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: RoleBinding
            metadata: {name: sandbox, namespace: NAME}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sandbox}
            subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: NAME}]
            """;

    final String name = "sandbox-test-" + UUID.randomUUID();
    final KubernetesClient admin;
    final KubernetesClient service;

    /** Skips the test unless the lab is named. A default kubeconfig could be anybody's cluster. */
    LabNamespace() {
        String file = System.getProperty(KUBECONFIG, System.getenv().getOrDefault(KUBECONFIG, ""));
        assumeTrue(!file.isEmpty(), KUBECONFIG + " names no cluster; ./postern lab cluster starts one");
        admin = new KubernetesClientBuilder().withConfig(config(file)).build();
        admin.load(new ByteArrayInputStream(OBJECTS.replace("NAME", name).getBytes(UTF_8)))
                .items()
                .forEach(object -> admin.resource(object).serverSideApply());

        Config limited = config(file);
        limited.setImpersonateUsername(name);
        service = new KubernetesClientBuilder().withConfig(limited).build();
    }

    private static Config config(String file) {
        Config config = Config.fromKubeconfig(new File(file));
        // The client takes any key in PKCS #8 for RSA.
        config.setClientKeyAlgo("EC");
        return config;
    }

    PodSettings settings() {
        return settings(IMAGE, 16, SandboxLimits.DEFAULT);
    }

    PodSettings settings(String image, int maxPods, SandboxLimits limits) {
        return new PodSettings(name, image, Optional.empty(), IDLE, AHEAD, maxPods, limits);
    }

    /** Those that are not being deleted. */
    List<Pod> pods() {
        return new Cluster(admin, name).all().stream().map(SandboxPod::resource).toList();
    }

    List<String> podNames() {
        return pods().stream().map(pod -> pod.getMetadata().getName()).toList();
    }

    PodResource pod(String podName) {
        return admin.pods().inNamespace(name).withName(podName);
    }

    void deletePods() {
        podNames().forEach(podName -> pod(podName).delete());
    }

    @Override
    public void close() {
        service.close();
        admin.namespaces().withName(name).delete();
        admin.close();
    }
}
