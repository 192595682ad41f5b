package dev.postern.sandbox.kubernetes;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of our Pods, as it was last seen. Its claim, which replicas compare and swap, is {@code held} until a time or
 * {@code free} since one, followed by a word that makes each value unique.
 */
record SandboxPod(Pod resource) {
    static final String WORKLOAD = "postern.dev/workload";
    static final String TEAM = "postern.dev/team";
    static final String REVISION = "postern.dev/revision";
    static final String CLAIM = "postern.dev/claim";
    /** The images as admitted, since a webhook may rightly have rewritten them. */
    static final String IMAGES = "postern.dev/images";

    private static final Pattern CLAIM_GRAMMAR = Pattern.compile("(?:held|free) ([0-9]{1,15}) .*");
    private static final Set<String> WILL_NOT_START = Set.of(
            "ImagePullBackOff",
            "ErrImageNeverPull",
            "InvalidImageName",
            "CreateContainerConfigError",
            "CreateContainerError");

    static String heldUntil(Instant expiry) {
        return "held " + expiry.toEpochMilli() + " " + UUID.randomUUID();
    }

    static String freeSince(Instant release) {
        return "free " + release.toEpochMilli() + " " + UUID.randomUUID();
    }

    String name() {
        return resource.getMetadata().getName();
    }

    /** Empty if absent. */
    String annotation(String key) {
        return resource.getMetadata().getAnnotations().getOrDefault(key, "");
    }

    boolean isFree() {
        return annotation(CLAIM).startsWith("free ");
    }

    /** When it was released, or when its claim runs out. An unreadable claim ran out long ago. */
    Instant claimTime() {
        Matcher claim = CLAIM_GRAMMAR.matcher(annotation(CLAIM));
        return claim.matches() ? Instant.ofEpochMilli(Long.parseLong(claim.group(1))) : Instant.EPOCH;
    }

    String images() {
        return resource.getSpec().getContainers().stream()
                .map(Container::getImage)
                .collect(joining(" "));
    }

    /** Whether it still runs, and is what this replica would create. */
    boolean matches(String revision) {
        return isRunning()
                && annotation(REVISION).equals(revision)
                && annotation(IMAGES).equals(images())
                && resource.getSpec().getEphemeralContainers().isEmpty();
    }

    boolean isRunning() {
        return !statuses().isEmpty()
                && statuses().stream()
                        .allMatch(status -> status.getState().getRunning() != null && status.getRestartCount() == 0);
    }

    Optional<ContainerStateTerminated> endOfSupervisor() {
        return statuses().stream()
                .filter(status -> status.getName().equals(PodTemplate.ATTEMPT))
                .map(status -> status.getState().getTerminated())
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Why it will not run, if that is settled. */
    Optional<String> failure() {
        for (ContainerStatus status : statuses()) {
            ContainerStateWaiting waiting = status.getState().getWaiting();
            if (waiting != null && WILL_NOT_START.contains(Objects.toString(waiting.getReason()))) {
                return Optional.of(explain(waiting.getReason(), waiting.getMessage()));
            }
            ContainerStateTerminated ended = status.getState().getTerminated();
            if (ended != null) {
                return Optional.of(explain(ended.getReason(), ended.getMessage()));
            }
        }
        return Optional.ofNullable(resource.getStatus())
                .filter(status -> "Failed".equals(status.getPhase()))
                .map(status -> explain(status.getReason(), status.getMessage()));
    }

    /** What it is still waiting for, such as a node with room. */
    String obstacle() {
        List<PodCondition> conditions =
                resource.getStatus() == null ? List.of() : resource.getStatus().getConditions();
        return conditions.stream()
                .filter(condition -> "False".equals(condition.getStatus()) && condition.getReason() != null)
                .map(condition -> explain(condition.getReason(), condition.getMessage()))
                .findFirst()
                .orElse("no node has taken it");
    }

    private List<ContainerStatus> statuses() {
        return resource.getStatus() == null ? List.of() : resource.getStatus().getContainerStatuses();
    }

    private static String explain(String reason, String message) {
        return reason + (message == null ? "" : ": " + message.strip());
    }
}
