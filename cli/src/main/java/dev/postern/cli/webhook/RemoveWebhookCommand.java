package dev.postern.cli.webhook;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "remove", description = "Remove a webhook.")
final class RemoveWebhookCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The webhook's id, from `webhook list`.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(environment.client().webhooks(team).remove(id.value()), List.of("Removed " + id.value() + "."));
        return true;
    }
}
