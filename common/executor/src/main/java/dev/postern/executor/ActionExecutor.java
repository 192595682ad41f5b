package dev.postern.executor;

import dev.postern.spec.admission.Admitted;

/** Turns an Action's input into provider calls and an ending, for one kind of Assistant. See {@link ActionExecutors}. */
public interface ActionExecutor {
    boolean runs(Admitted artifact);

    /** Throws an {@link AttemptFault}, or whatever the host throws. Either way, nothing of the attempt still runs. */
    Ending run(Invocation invocation, AttemptHost host);
}
