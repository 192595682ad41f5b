package dev.postern.sandbox.kubernetes;

import static java.util.Comparator.comparing;

import dev.postern.sandbox.WorkloadSpec;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Which Pods exist and who may use them. All of that is in the Pods themselves, so replicas need not know each other. */
final class PodPool {
    private final Cluster cluster;
    private final PodTemplate template;
    private final PodSettings settings;
    private final Clock clock;
    private final Chores chores;

    PodPool(Cluster cluster, PodTemplate template, PodSettings settings, Clock clock, Chores chores) {
        this.cluster = cluster;
        this.template = template;
        this.settings = settings;
        this.clock = clock;
        this.chores = chores;
    }

    /** A loaded and clean Pod of this Team and artifact. The last one used comes first, so that spare ones go idle. */
    Optional<Claim> claimFree(WorkloadSpec workload) {
        if (workload.team().isEmpty()) {
            return Optional.empty();
        }
        return claimFirst(cluster.serving(template.key(workload)).stream()
                .filter(pod -> pod.isFree() && pod.matches(template.revision()))
                .sorted(comparing(SandboxPod::claimTime).reversed())
                .toList());
    }

    /** A new Pod, neither running nor loaded yet. Empty if there is no room, even without the longest-unused Pod. */
    synchronized Optional<Claim> create(WorkloadSpec workload, boolean relays) {
        List<SandboxPod> pods = cluster.all();
        if (pods.size() >= settings.maxPods()) {
            Optional<Claim> unused = claimFirst(pods.stream()
                    .filter(SandboxPod::isFree)
                    .sorted(comparing(SandboxPod::claimTime))
                    .toList());
            if (unused.isEmpty()) {
                return Optional.empty();
            }
            unused.get().discard();
        }
        return cluster.create(template.create(workload, relays, held())).map(this::hold);
    }

    /** Deletes the Pods that are idle or drifted, those a dead replica held, and the free ones of unwanted Teams. */
    void sweep(Predicate<String> wantedTeam) {
        Instant now = clock.instant();
        for (SandboxPod pod : cluster.all()) {
            boolean spent = pod.isFree()
                    ? pod.claimTime().plus(settings.idle()).isBefore(now)
                            || !pod.matches(template.revision())
                            || !wantedTeam.test(pod.annotation(SandboxPod.TEAM))
                    : pod.claimTime().isBefore(now);
            if (spent && pod.annotation(SandboxPod.CLAIM).isEmpty()) {
                cluster.delete(pod.name());
            } else if (spent) {
                // Claimed first, since another replica may be taking it this moment.
                claimFirst(List.of(pod)).ifPresent(Claim::discard);
            }
        }
    }

    private Optional<Claim> claimFirst(List<SandboxPod> candidates) {
        for (SandboxPod candidate : candidates) {
            Optional<SandboxPod> won = cluster.swapClaim(candidate, held());
            if (won.isPresent()) {
                return won.map(this::hold);
            }
        }
        return Optional.empty();
    }

    private String held() {
        return SandboxPod.heldUntil(clock.instant().plus(Claim.TERM));
    }

    private Claim hold(SandboxPod pod) {
        return new Claim(cluster, clock, chores, pod);
    }
}
