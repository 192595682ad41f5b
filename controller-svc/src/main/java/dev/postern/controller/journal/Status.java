package dev.postern.controller.journal;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Where an operation stands. */
public enum Status {
    /** A person has to answer; no process is running, and nothing has been written. */
    WAITING,
    EXECUTING,
    COMPLETED,
    /** Failed, and no call other than GET or HEAD can have left. */
    NO_EFFECT,
    /** Failed, and a write may have reached the provider. It is never run again. */
    UNCERTAIN;

    public static Optional<Status> named(String wireName) {
        return Stream.of(values())
                .filter(status -> status.wireName().equals(wireName))
                .findFirst();
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
