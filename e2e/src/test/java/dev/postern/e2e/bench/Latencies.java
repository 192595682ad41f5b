package dev.postern.e2e.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** How long a probe took each time, in milliseconds, shortest first. */
record Latencies(List<Double> millis) {
    private static final int MIN_SAMPLES = 5;
    private static final Duration LIMIT = Duration.ofSeconds(30);

    /** As in {@link Load#paced}. It also keeps the caller below its Team's rate limit. */
    private static final Duration PACE = Duration.ofMillis(50);

    /** Runs the probe for {@code window}, and longer if it is too slow to give enough samples by then. */
    static Latencies of(Probe probe, Duration window) {
        List<Double> taken = new ArrayList<>();
        long first = System.nanoTime();
        do {
            Runnable work = probe.preparation().get();
            long began = System.nanoTime();
            work.run();
            taken.add((System.nanoTime() - began) / 1e6);
            LockSupport.parkNanos(PACE.toNanos());
        } while (System.nanoTime() - first < (taken.size() < MIN_SAMPLES ? LIMIT : window).toNanos());
        return new Latencies(taken.stream().sorted().toList());
    }

    double median() {
        return millis.get(millis.size() / 2);
    }

    double slowest() {
        return millis.get(millis.size() - 1);
    }
}
