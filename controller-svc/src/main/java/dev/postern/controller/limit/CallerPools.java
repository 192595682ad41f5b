package dev.postern.controller.limit;

import dev.postern.controller.ControllerConfig;
import dev.postern.service.access.Caller;
import dev.postern.service.access.RequestPools;
import dev.postern.service.limit.FairPool;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Set;

/**
 * What each kind of caller may take of this replica. The pools are separate, so agents cannot lock a Captain out, and
 * visitors cannot lock out either. Together they stay below the 2,048 worker threads and the heap of 1.5 GiB.
 */
@Singleton
final class CallerPools {
    /** Open requests of a Team beside its calls and its waiting reads. */
    private static final int OTHER_REQUESTS = 32;

    private static final long MIB = 1 << 20;
    private static final long TEAM_MEMORY = 96 * MIB;

    private final int teamRequests;

    /** More would add no speed, and would take the processors from other Teams. */
    private final int teamTurns = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);

    CallerPools(ControllerConfig config) {
        this.teamRequests = config.teamConcurrency() + config.teamQueue() + TeamLimits.TEAM_WAITS + OTHER_REQUESTS;
    }

    @Produces
    @Singleton
    RequestPools agents() {
        return new RequestPools(
                Set.of(Caller.BRAIN),
                new FairPool<>(Math.max(1_400, teamRequests), teamRequests),
                new FairPool<>(384 * MIB, TEAM_MEMORY),
                new FairPool<>(16L * teamTurns, teamTurns));
    }

    @Produces
    @Singleton
    RequestPools people() {
        return new RequestPools(
                Set.of(Caller.CAPTAIN, Caller.APPROVER, Caller.OPERATOR),
                new FairPool<>(Math.max(500, teamRequests), teamRequests),
                new FairPool<>(512 * MIB, TEAM_MEMORY),
                new FairPool<>(32L * teamTurns, 2L * teamTurns));
    }

    @Produces
    @Singleton
    RequestPools visitors() {
        return new RequestPools(
                Set.of(Caller.VISITOR),
                new FairPool<>(1_024, 1_024),
                new FairPool<>(32 * MIB, 32 * MIB),
                new FairPool<>(1, 1));
    }
}
