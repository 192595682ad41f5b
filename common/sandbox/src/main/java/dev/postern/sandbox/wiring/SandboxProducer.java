package dev.postern.sandbox.wiring;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.sandbox.bubblewrap.BubblewrapSandbox;
import dev.postern.sandbox.kubernetes.KubernetesSandbox;
import dev.postern.sandbox.kubernetes.PodSettings;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Gives a service its {@link Sandbox}, and stops the service before it listens if that does not work. */
final class SandboxProducer {
    /** The client is asked for only when Pods are, so that bubblewrap's users have no kubeconfig read. */
    @Produces
    @Singleton
    @Startup
    Sandbox sandbox(SandboxConfig config, Provider<KubernetesClient> client) {
        try {
            SandboxLimits limits =
                    new SandboxLimits(config.memoryMib(), config.tmpMib(), config.processes(), config.openFiles());
            TemplateLimits warm = new TemplateLimits(config.templates(), config.templateIdle(), config.ahead());
            return switch (config.kind()) {
                case BUBBLEWRAP ->
                    new BubblewrapSandbox(
                                    required(config.workDir(), "work-dir"),
                                    config.pythons().orElse(List.of()),
                                    config.bubblewrap(),
                                    limits,
                                    warm)
                            .withNode(config.node())
                            .probed();
                case KUBERNETES -> KubernetesSandbox.open(client.get(), settings(config.kubernetes(), warm, limits));
            };
        } catch (SandboxUnavailableException | IllegalArgumentException e) {
            // Quarkus prints this kind of failure without a stack trace.
            throw new ConfigurationException("postern.sandbox: " + e.getMessage());
        }
    }

    /**
     * Pods are given back through the client, which is gone by the time that beans are disposed of. This comes after
     * the service's own observers, which may be waiting for running attempts.
     */
    void stop(@Observes @Priority(ObserverMethod.DEFAULT_PRIORITY + 1) ShutdownEvent event, Sandbox sandbox) {
        if (sandbox instanceof KubernetesSandbox) {
            sandbox.close();
        }
    }

    void close(@Disposes Sandbox sandbox) {
        sandbox.close();
    }

    private static PodSettings settings(SandboxConfig.Kubernetes pods, TemplateLimits warm, SandboxLimits limits) {
        return new PodSettings(
                required(pods.namespace(), "kubernetes.namespace"),
                required(pods.image(), "kubernetes.image"),
                pods.runtimeClass(),
                pods.idle(),
                warm.count() == 0 ? Duration.ZERO : warm.ahead(),
                pods.maxPods(),
                limits);
    }

    private static <T> T required(Optional<T> setting, String name) {
        return setting.orElseThrow(() -> new IllegalArgumentException("set postern.sandbox." + name));
    }
}
