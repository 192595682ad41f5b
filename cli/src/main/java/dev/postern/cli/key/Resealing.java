package dev.postern.cli.key;

import dev.postern.api.ResealingView;
import dev.postern.cli.CommandException;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Repeats passes until only the active keys are in use.
 *
 * @param pause between the two clean passes that end it, for a write that was sealed before the change to be committed
 */
record Resealing(Pass pass, Consumer<String> progress, Duration pause) {
    @FunctionalInterface
    interface Pass {
        ResealingView run() throws InterruptedException;
    }

    Usage untilSettled() throws InterruptedException {
        Usage last = new Usage(pass.run());
        while (true) {
            boolean wasClean = last.underOldKeys() == 0;
            if (wasClean) {
                progress.accept("No record is under an old key. Looking again for late writes...");
                Thread.sleep(pause.toMillis());
            } else {
                progress.accept("Records still under an old key: " + last.underOldKeys());
            }
            Usage next = new Usage(pass.run());
            if (!next.activeIds().equals(last.activeIds())) {
                throw new CommandException(
                        "active-key-changed",
                        "the active key changed between two passes. Give every replica the same key file, keep every"
                                + " key in it, and rotate again");
            }
            if (wasClean && next.underOldKeys() == 0) {
                return next;
            }
            last = next;
        }
    }
}
