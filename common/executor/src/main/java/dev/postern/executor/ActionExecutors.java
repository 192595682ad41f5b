package dev.postern.executor;

import dev.postern.sandbox.Sandbox;
import java.util.List;
import java.util.concurrent.Executor;

/** The executor for each kind of Assistant. A Space and {@code assistant run} both run attempts through here. */
public final class ActionExecutors {
    private final List<ActionExecutor> all;

    public ActionExecutors(Sandbox sandbox, Executor threads) {
        this.all = List.of(
                new PythonExecutor(sandbox, threads),
                new ApiExecutor(),
                new LocalToolExecutor(sandbox, threads),
                new RemoteToolExecutor());
    }

    public Ending run(Invocation invocation, AttemptHost host) {
        return all.stream()
                .filter(executor -> executor.runs(invocation.artifact()))
                .findFirst()
                .orElseThrow()
                .run(invocation, host);
    }
}
