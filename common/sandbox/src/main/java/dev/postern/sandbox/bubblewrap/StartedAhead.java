package dev.postern.sandbox.bubblewrap;

import dev.postern.spec.value.TeamId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Whole sandboxes that wait for their call, for the artifacts that cannot be forked from a template. Each has an
 * attempt's limits and a lifetime, serves one call, and only a call earns a new one.
 */
final class StartedAhead implements AutoCloseable {
    private static final int MAX = 12;
    private static final int MAX_PER_TEAM = 4;

    record Key(TeamId team, UnpackedArtifact artifact, List<String> command) {}

    private record Entry(Key key, long startedAt, CompletableFuture<BubblewrapProcess> process) {}

    private final Duration lifetime;
    private final ExecutorService starter =
            Executors.newSingleThreadExecutor(ProcessSupervisor.daemon("sandbox-ahead"));
    /** Oldest first. */
    private final List<Entry> waiting = new ArrayList<>();

    StartedAhead(Duration lifetime) {
        this.lifetime = lifetime;
    }

    synchronized Optional<BubblewrapProcess> take(Key key) {
        sweep();
        Optional<Entry> ready = waiting.stream()
                .filter(entry ->
                        entry.key.equals(key) && entry.process.isDone() && !entry.process.isCompletedExceptionally())
                .findFirst();
        ready.ifPresent(waiting::remove);
        return ready.map(entry -> entry.process.join());
    }

    /** Returns false, and does not run {@code start}, if none is to be started. The oldest makes room. */
    synchronized boolean add(Key key, Supplier<BubblewrapProcess> start) {
        if (lifetime.isZero()
                || starter.isShutdown()
                || waiting.stream().filter(entry -> entry.key.equals(key)).count() >= 2) {
            return false;
        }
        List<Entry> own = waiting.stream()
                .filter(entry -> entry.key.team().equals(key.team()))
                .toList();
        if (own.size() >= MAX_PER_TEAM || waiting.size() >= MAX) {
            discard((own.isEmpty() ? waiting : own).get(0)::equals);
        }
        return waiting.add(new Entry(key, System.nanoTime(), CompletableFuture.supplyAsync(start, starter)));
    }

    /** Drops those whose time is up, and those that have ended. */
    void sweep() {
        discard(entry -> System.nanoTime() - entry.startedAt > lifetime.toNanos()
                || entry.process.isCompletedExceptionally()
                || (entry.process.isDone() && !entry.process.join().isRunning()));
    }

    void retainOnly(Set<TeamId> teams) {
        discard(entry -> !teams.contains(entry.key.team()));
    }

    @Override
    public synchronized void close() {
        starter.shutdown();
        discard(entry -> true);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A process that never came needs no ending.
    private synchronized void discard(Predicate<Entry> unwanted) {
        for (Entry entry : waiting.stream().filter(unwanted).toList()) {
            waiting.remove(entry);
            entry.process.thenAccept(BubblewrapProcess::abandon);
        }
    }
}
