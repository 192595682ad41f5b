package dev.postern.sandbox.kubernetes;

import dev.postern.sandbox.SandboxUnavailableException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits on behalf of the methods that may throw only {@link SandboxUnavailableException}. */
final class Waiting {
    private Waiting() {}

    /** The result, or empty if it has not come in time. */
    static <T> Optional<T> atMost(Duration patience, Future<T> result) {
        try {
            return interruptibly(patience, result);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    static <T> Optional<T> interruptibly(Duration patience, Future<T> result) throws InterruptedException {
        try {
            return Optional.ofNullable(result.get(patience.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException late) {
            return Optional.empty();
        } catch (ExecutionException e) {
            Throwable cause = Optional.ofNullable(e.getCause()).orElse(e);
            throw new SandboxUnavailableException("the connection to a Pod failed: " + cause.getMessage(), e);
        }
    }

    static void sleep(Duration pause) {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static SandboxUnavailableException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new SandboxUnavailableException("the wait for a Pod was interrupted", cause);
    }
}
