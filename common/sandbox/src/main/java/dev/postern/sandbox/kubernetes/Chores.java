package dev.postern.sandbox.kubernetes;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;

/** The sandbox's background work. Each chore has a thread to itself, so one that hangs delays no other. */
final class Chores implements Executor, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Chores.class.getName());

    private final ThreadFactory daemons = task -> {
        Thread thread = new Thread(task, "sandbox-pods");
        thread.setDaemon(true);
        return thread;
    };
    private final ExecutorService threads = Executors.newCachedThreadPool(daemons);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(daemons);

    /** For work that a later sweep makes up for: a failure is logged and goes no further. */
    static void tryTo(Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException e) {
            LOG.warning("sandbox: " + e.getMessage());
        }
    }

    @Override
    public void execute(Runnable chore) {
        threads.execute(() -> tryTo(chore));
    }

    /** Skips a turn while the last one still runs. */
    Future<?> every(Duration interval, Runnable chore) {
        AtomicBoolean running = new AtomicBoolean();
        Runnable turn = () -> {
            if (running.compareAndSet(false, true)) {
                execute(() -> {
                    tryTo(chore);
                    running.set(false);
                });
            }
        };
        return timer.scheduleWithFixedDelay(turn, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        threads.shutdownNow();
    }
}
