package dev.postern.controller.attempt;

import dev.postern.executor.Ending;

/** Unwinds an attempt from the call that needs an approval. */
final class CallHeldException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Ending.Held ending;

    CallHeldException(Ending.Held ending) {
        super(null, null, false, false);
        this.ending = ending;
    }

    Ending.Held ending() {
        return ending;
    }
}
