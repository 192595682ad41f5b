package dev.postern.cli.credential;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "use", description = "Put a credential set in force, for calls and Assistants that name none.")
final class UseCredentialCommand extends ServiceSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The set's id, from `credential list`.")
    private Arguments.SetId id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(
                client(environment).use(id.value()), List.of(id.value() + " is now in force for Team " + team + "."));
        return true;
    }
}
