package dev.postern.cli.webhook;

import dev.postern.api.WebhookView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Send a test message. Exits 1 if it is not delivered.")
final class TestWebhookCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The webhook's id, from `webhook list`.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        WebhookView tried = environment.client().webhooks(team).test(id.value());
        boolean delivered = tried.delivered().orElse(false);
        console.result(
                tried,
                List.of((delivered ? "Delivered: " : "Not delivered: ")
                        + tried.lastResult().orElse("")));
        return delivered;
    }
}
