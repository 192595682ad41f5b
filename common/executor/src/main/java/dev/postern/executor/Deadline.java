package dev.postern.executor;

import java.time.Duration;

/** The end of an attempt's wall time. Nothing pauses it. */
record Deadline(Duration allowed, long endNanos) {
    static Deadline after(Duration allowed) {
        return new Deadline(allowed, System.nanoTime() + allowed.toNanos());
    }

    /** The time left, or a timeout fault if there is none. */
    Duration remaining() {
        long nanos = endNanos - System.nanoTime();
        if (nanos <= 0) {
            throw AttemptFault.timeout(allowed);
        }
        return Duration.ofNanos(nanos);
    }
}
