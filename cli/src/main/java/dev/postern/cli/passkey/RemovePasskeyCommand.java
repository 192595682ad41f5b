package dev.postern.cli.passkey;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "remove", description = "Remove one passkey, and sign out the browsers that used it.")
final class RemovePasskeyCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The passkey's id, from `passkey list`.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(
                environment.client().access(team).removePasskey(id.value()), List.of("Removed " + id.value() + "."));
        return true;
    }
}
