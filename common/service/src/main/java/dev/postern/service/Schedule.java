package dev.postern.service;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/**
 * Work that repeats with no caller. A failure is logged, once until the chore next succeeds, and ends nothing.
 *
 * <p>quarkus-scheduler is not used. It runs chores on the pool that requests can fill, where a late one would cost a lease, and it logs every failure of an outage.
 */
public final class Schedule {
    private static final Logger LOG = Logger.getLogger(Schedule.class);

    private final ScheduledExecutorService threads;
    private volatile boolean begun;

    public Schedule(int threadCount) {
        this.threads = Executors.newScheduledThreadPool(threadCount);
    }

    public void every(Duration pause, String what, Runnable chore) {
        every(Duration.ZERO, pause, what, chore);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing escapes, so the schedule never ends.
    public void every(Duration delay, Duration pause, String what, Runnable chore) {
        AtomicBoolean failing = new AtomicBoolean();
        begun = true;
        threads.scheduleWithFixedDelay(
                () -> failing.set(!attempt(what, chore, failing.get())),
                delay.toMillis(),
                pause.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** Interrupts the chores. Returns whether there were any, which a Service that failed to start has not. */
    public boolean stop() {
        threads.shutdownNow();
        return begun;
    }

    public static void attempt(String what, Runnable chore) {
        attempt(what, chore, false);
    }

    private static boolean attempt(String what, Runnable chore, boolean known) {
        try {
            chore.run();
            return true;
        } catch (RuntimeException e) {
            LOG.logf(
                    known || Thread.currentThread().isInterrupted() ? Logger.Level.DEBUG : Logger.Level.WARN,
                    "Could not %s: %s",
                    what,
                    e);
            return false;
        }
    }
}
