package dev.postern.cli.webhook;

import dev.postern.api.WebhookListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List a Team's webhooks, with how the last delivery went.")
final class ListWebhooksCommand extends TeamSubcommand {

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        WebhookListView listed = environment.client().webhooks(team).list();
        console.result(
                listed,
                Table.of(
                        listed.webhooks(),
                        "No webhooks.",
                        "ID, FORMAT, HOST, LAST TRIED, RESULT",
                        each -> List.of(
                                each.id(),
                                each.format(),
                                each.host(),
                                each.lastTriedAt().orElse("never"),
                                each.lastResult().orElse(""))));
        return true;
    }
}
