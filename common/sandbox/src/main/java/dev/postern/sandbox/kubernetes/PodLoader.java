package dev.postern.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.value.Digest;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Waits for a new Pod to run, and sends it the artifact. */
final class PodLoader {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int DIGEST_MISMATCH = 3;

    private final Cluster cluster;
    private final Chores chores;

    PodLoader(Cluster cluster, Chores chores) {
        this.cluster = cluster;
        this.chores = chores;
    }

    /** Throws {@link DigestMismatchException} if what arrived in the Pod is not the archive named. */
    void load(String name, byte[] archive, Digest digest) {
        awaitRunning(name);
        // This exec protocol cannot close stdin alone, so the script is told the length.
        List<String> arguments = List.of(
                Integer.toString(archive.length),
                digest.hex(),
                "/" + Layout.PACKAGES,
                PodTemplate.PROJECT,
                PodTemplate.PROGRAMS);
        ByteArrayOutputStream stderr = new ByteArrayOutputStream();
        try (ExecWatch exec = cluster.exec(name, "load", arguments, stderr)) {
            CompletableFuture<Integer> exit = exec.exitCode();
            chores.execute(() -> send(archive, exec));
            int status = Waiting.atMost(PATIENCE, exit).orElse(-1);
            if (status == DIGEST_MISMATCH) {
                throw new DigestMismatchException(digest);
            }
            if (status != 0) {
                throw new SandboxUnavailableException("Pod " + name + " did not take the artifact (status " + status
                        + "): " + stderr.toString(UTF_8));
            }
        }
    }

    private static void send(byte[] archive, ExecWatch exec) {
        try {
            for (int at = 0; at < archive.length && !exec.exitCode().isDone(); at += Frame.MAX_PAYLOAD) {
                exec.getInput().write(archive, at, Math.min(Frame.MAX_PAYLOAD, archive.length - at));
            }
            exec.getInput().flush();
        } catch (IOException | KubernetesClientException e) {
            exec.exitCode().completeExceptionally(e);
        }
    }

    private void awaitRunning(String name) {
        Optional<SandboxPod> pod =
                cluster.await(name, seen -> seen.isRunning() || seen.failure().isPresent(), PATIENCE);
        if (pod.filter(SandboxPod::isRunning).isEmpty()) {
            throw new SandboxUnavailableException("Pod " + name + " did not start ("
                    + pod.map(seen -> seen.failure().orElseGet(seen::obstacle)).orElse("it was deleted")
                    + "); check that a node has room, and can run postern.sandbox.kubernetes.image");
        }
    }
}
