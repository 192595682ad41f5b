package dev.postern.controller.journal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.postern.controller.ControllerConfig;
import dev.postern.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** The operations that this replica is running. One whose lease is not renewed is settled by whichever replica lives. */
@Singleton
public final class Leases {
    // Not a set: the next attempt of an operation can begin a moment before the last one lets go.
    private final Queue<UUID> running = new ConcurrentLinkedQueue<>();
    private final Database database;
    private final ControllerConfig config;

    Leases(Database database, ControllerConfig config, MeterRegistry meters) {
        this.database = database;
        this.config = config;
        Gauge.builder("postern.operations.running", running::size)
                .description("Operations that this replica is running or has queued")
                .register(meters);
    }

    public <T> T holding(Operation operation, Supplier<T> work) {
        running.add(operation.id());
        try {
            return work.get();
        } finally {
            running.remove(operation.id());
            synchronized (this) {
                notifyAll();
            }
        }
    }

    /** Returns once nothing is running here, or after {@code limit}. */
    public synchronized void awaitIdle(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while (!running.isEmpty() && end - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    public void renew() {
        List<UUID> ids = List.copyOf(running);
        if (!ids.isEmpty()) {
            database.awaitStatement(session -> session.createMutationQuery(
                            "update OperationRow set dueAt = :due where id in :ids and status = :status")
                    .setParameter("due", Instant.now().plus(config.lease()))
                    .setParameter("ids", ids)
                    .setParameter("status", Status.EXECUTING)
                    .executeUpdate());
        }
    }
}
