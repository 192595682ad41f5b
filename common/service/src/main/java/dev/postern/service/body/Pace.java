package dev.postern.service.body;

import dev.postern.service.problem.ProblemException;
import java.time.Duration;

/** How long a sender may still keep a reader waiting. It starts with some time, and earns more with each byte. */
final class Pace {
    private static final Duration GRACE = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final long KIB_A_SECOND = 8;
    private static final long NANOS_A_BYTE = Duration.ofSeconds(1).toNanos() / (KIB_A_SECOND * 1024);

    private long nanosLeft = GRACE.toNanos();

    void received(int bytes, long nanosWaited) {
        nanosLeft += bytes * NANOS_A_BYTE - nanosWaited;
    }

    boolean isTooSlow(long nanosSilent) {
        return nanosSilent > Math.min(nanosLeft, LONGEST_SILENCE.toNanos());
    }

    static ProblemException tooSlow() {
        return new ProblemException(
                408,
                "body-too-slow",
                "The request body stopped, or came at less than " + KIB_A_SECOND + " KiB a second.");
    }
}
