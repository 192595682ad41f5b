package dev.postern.spec.call;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a provider call ended. Apart from {@link #ANSWERED}, the wire name is the error code that the Action gets. */
public enum CallOutcome {
    ANSWERED,
    REFUSED,
    CREDENTIAL_MISSING,
    UNAVAILABLE,
    FAILED,
    /** It waits for an approval. The attempt ends there, so no Action gets this. */
    HELD;

    public static Optional<CallOutcome> named(String wireName) {
        return Arrays.stream(values())
                .filter(each -> each.wireName().equals(wireName))
                .findFirst();
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** False only when it is certain that no byte of the request reached the provider. */
    public boolean mayHaveLeft() {
        return this == ANSWERED || this == FAILED;
    }
}
