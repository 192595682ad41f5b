package dev.postern.sandbox.kubernetes;

import dev.postern.sandbox.SandboxLimits;
import java.time.Duration;
import java.util.Optional;

/**
 * Where and how Assistant Pods run.
 *
 * @param namespace used by the replicas of one service, and by nothing else
 * @param idle how long an unused Pod is kept
 * @param ahead how long an Action that was started ahead of its call may import and wait
 */
public record PodSettings(
        String namespace,
        String image,
        Optional<String> runtimeClass,
        Duration idle,
        Duration ahead,
        int maxPods,
        SandboxLimits limits) {
    public PodSettings {
        if (idle.isNegative() || maxPods < 1) {
            throw new IllegalArgumentException("kubernetes.idle cannot be negative, nor kubernetes.max-pods below 1");
        }
    }
}
