package dev.postern.cli.operation;

import dev.postern.api.OperationView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show what an operation called, what was refused, and why.")
final class ShowOperationCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        OperationView operation = environment.client().operations(team).read(id.value(), Duration.ZERO);
        console.result(operation, OperationText.lines(team, operation));
        return true;
    }
}
