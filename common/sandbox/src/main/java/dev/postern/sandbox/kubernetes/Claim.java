package dev.postern.sandbox.kubernetes;

import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Future;

/** One replica's sole use of a Pod. It is renewed while held, so one that has run out was a dead replica's. */
final class Claim {
    static final Duration TERM = Duration.ofSeconds(60);

    private final Cluster cluster;
    private final Clock clock;
    private final String name;
    private final Future<?> renewal;
    private SandboxPod pod;
    private boolean ended;

    Claim(Cluster cluster, Clock clock, Chores chores, SandboxPod pod) {
        this.cluster = cluster;
        this.clock = clock;
        this.name = pod.name();
        this.pod = pod;
        this.renewal = chores.every(TERM.dividedBy(4), this::renew);
    }

    String podName() {
        return name;
    }

    /** Offers the Pod to the next attempt, so only for one that is loaded and clean. A build's Pod is deleted. */
    synchronized void release() {
        if (pod.annotation(SandboxPod.TEAM).isEmpty()) {
            discard();
        } else {
            end(() -> cluster.swapClaim(pod, SandboxPod.freeSince(clock.instant())));
        }
    }

    synchronized void discard() {
        end(() -> cluster.delete(name));
    }

    /** If the last request fails, the claim runs out and a sweep deletes the Pod. */
    private void end(Runnable request) {
        if (!ended) {
            ended = true;
            renewal.cancel(false);
            Chores.tryTo(request);
        }
    }

    private synchronized void renew() {
        if (!ended) {
            pod = cluster.swapClaim(pod, SandboxPod.heldUntil(clock.instant().plus(TERM)))
                    .orElse(pod);
        }
    }
}
