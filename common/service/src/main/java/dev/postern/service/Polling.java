package dev.postern.service;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what another replica may be the one to change, and which only the database can therefore tell. */
public final class Polling {
    private static final Duration PAUSE = Duration.ofMillis(200);

    private Polling() {}

    /** Asks until the answer is true or {@code patience} has passed, and returns the last answer. */
    public static boolean until(Duration patience, BooleanSupplier done) {
        long end = System.nanoTime() + patience.toNanos();
        while (!done.getAsBoolean()) {
            if (end - System.nanoTime() <= 0) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return true;
    }
}
