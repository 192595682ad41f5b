package dev.postern.controller.limit;

import dev.postern.controller.ControllerConfig;
import dev.postern.service.access.Caller;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Shares this replica's attempts among Teams. Each has a rate, a number of attempts at once and a bounded queue. */
@Singleton
public final class TeamLimits {
    /** Reads of one Team's agents that may wait for an operation at once. Its people may have as many again. */
    static final int TEAM_WAITS = 80;

    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final long BURST_NANOS = 2 * SECOND.toNanos();

    private final Map<TeamId, Usage> usage = new HashMap<>();
    private final FairPool<String> waits = new FairPool<>(Long.MAX_VALUE, TEAM_WAITS);
    private final FairPool<TeamId> attempts;
    private final int rate;
    private final int teamCalls;
    private final LongSupplier nanoTime;

    @Inject
    TeamLimits(ControllerConfig config) {
        this(config.teamRate(), config.teamConcurrency(), config.teamQueue(), config.maxAttempts(), System::nanoTime);
    }

    TeamLimits(int rate, int concurrency, int queue, int slots, LongSupplier nanoTime) {
        this.rate = rate;
        this.teamCalls = concurrency + queue;
        this.attempts = new FairPool<>(slots, concurrency);
        this.nanoTime = nanoTime;
    }

    /** Takes a place in the Team's queue without waiting, or throws a 429 problem. */
    public synchronized QueuePermit enter(TeamId team) {
        long now = nanoTime.getAsLong();
        Usage used = usage.computeIfAbsent(team, id -> new Usage(now));
        if (used.calls >= teamCalls) {
            throw ProblemException.tooMany("queue-full", "The Team has too many calls running or waiting.", SECOND);
        }
        // Each call puts the Team's account one interval ahead of the clock, up to the burst.
        long paidUntil = now + Math.max(0, used.paidUntil - now) + SECOND.toNanos() / rate;
        if (paidUntil - now > BURST_NANOS) {
            throw ProblemException.tooMany("rate-limited", "The Team may make " + rate + " calls a second.", SECOND);
        }
        used.paidUntil = paidUntil;
        used.calls++;
        return new Ticket(() -> attempts.acquire(team, 1), () -> leave(used));
    }

    /** A place at the head of the Team's queue, for a Captain's answer. No number of calls by its agents can refuse it. */
    public QueuePermit enterFirst(TeamId team) {
        return new Ticket(() -> attempts.acquireFirst(team), () -> {});
    }

    /** Leave to wait for an operation, or a 429 problem. */
    public FairPool.Permit enterWait(TeamId team, Caller caller) {
        return waits.tryAcquire(caller.role() + "@" + team)
                .orElseThrow(() -> ProblemException.tooMany(
                        "queue-full",
                        "The Team already has " + TEAM_WAITS + " reads that wait for an operation.",
                        SECOND));
    }

    private synchronized void leave(Usage used) {
        used.calls--;
    }

    private static final class Usage {
        int calls;
        long paidUntil;

        Usage(long now) {
            this.paidUntil = now;
        }
    }

    private static final class Ticket implements QueuePermit {
        private final Supplier<CompletableFuture<FairPool.Permit>> queue;
        private final Runnable leaving;
        private Optional<FairPool.Permit> turn = Optional.empty();

        Ticket(Supplier<CompletableFuture<FairPool.Permit>> queue, Runnable leaving) {
            this.queue = queue;
            this.leaving = leaving;
        }

        @Override
        public void awaitTurn() {
            turn = Optional.of(queue.get().join());
        }

        @Override
        public void close() {
            leaving.run();
            turn.ifPresent(FairPool.Permit::close);
        }
    }
}
