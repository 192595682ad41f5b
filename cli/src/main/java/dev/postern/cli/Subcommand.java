package dev.postern.cli;

import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command shares: {@code --json}, the exit status, and failures told in words. */
public abstract class Subcommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print one JSON document, also on failure.")
    private boolean json;

    @Spec
    private CommandSpec spec;

    /** Returns false if the result that it printed is a refusal, or unfinished; any other failure is an exception. */
    protected abstract boolean run(Console console, Environment environment) throws IOException, InterruptedException;

    /** The exit status when {@link #run} returns false. */
    protected int statusIfNotDone() {
        return 1;
    }

    @Override
    public final Integer call() {
        Console console = new Console(json);
        try {
            return run(console, ((Postern) spec.root().userObject()).environment) ? 0 : statusIfNotDone();
        } catch (IOException | InterruptedException | RuntimeException | LinkageError | OutOfMemoryError e) {
            CommandException failure = CommandException.of(e);
            console.fail(failure);
            return failure.exitStatus();
        }
    }
}
