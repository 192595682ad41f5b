package dev.postern.cli.operation;

import dev.postern.api.OperationView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "resolve", description = "Record whether an uncertain operation's write occurred. Nothing runs again.")
final class ResolveOperationCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID")
    private Arguments.Issued id;

    @Parameters(index = "2", paramLabel = "occurred|not_occurred")
    private String outcome;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Arguments.requireOneOf("the outcome", outcome, "occurred", "not_occurred");
        OperationView operation = environment.client().operations(team).resolve(id.value(), outcome);
        console.result(operation, OperationText.lines(team, operation));
        return true;
    }
}
