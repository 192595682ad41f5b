package dev.postern.cli.invoke;

import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.InputOption;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.OperationClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.outcome.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "invoke",
        description = "Run an Action and print its result.",
        footer = "%nIf the operation waits for a Captain, it prints the command that answers the request, and"
                + " exits with 3. With --json, it prints operation_id, status, calls, and the result, error or"
                + " request.")
public final class InvokeCommand extends TeamSubcommand {
    /** Short, because the Space ends a read early only for the operation's end and not for its next request. */
    private static final Duration POLL = Duration.ofSeconds(5);

    @Parameters(index = "1", paramLabel = "ASSISTANT", description = "The Assistant's id, such as github.")
    private Arguments.Id assistant;

    @Parameters(index = "2", paramLabel = "ACTION", description = "The Action's id, such as list-issues.")
    private Arguments.Id action;

    @Mixin
    private InputOption input;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Makes a retry safe: the same key and input return the same operation.")
    private Optional<Arguments.Key> key = Optional.empty();

    @Option(names = "--wait", description = "If the operation needs a Captain's answer, wait until it ends.")
    private boolean wait;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        OperationClient client = environment.client().operations(team);
        Outcome outcome = new Outcome(
                team, client.invoke(assistant.value(), action.value(), input.json(), key.map(Arguments.Key::value)));
        List<String> told = List.of();
        while (wait && outcome.isOpen()) {
            if (!outcome.nextStep().equals(told)) {
                told = outcome.nextStep();
                told.forEach(console::note);
            }
            outcome = later(client, outcome);
        }
        return outcome.report(console);
    }

    @Override
    protected int statusIfNotDone() {
        return Outcome.OPEN_STATUS;
    }

    private Outcome later(OperationClient client, Outcome outcome) throws InterruptedException {
        try {
            return new Outcome(team, client.read(outcome.id(), POLL));
        } catch (CommandException e) {
            if (e.problem().status() != 429) {
                throw e;
            }
            Thread.sleep(POLL.toMillis());
            return outcome;
        }
    }
}
