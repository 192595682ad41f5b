package dev.postern.cli.webhook;

import dev.postern.api.WebhookView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.WebhookClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.SecretEntry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "add",
        description = "Add a webhook. Its address is a secret, so it is read from a prompt or standard input.",
        footer = "%nWith --json, it prints id, format, host and secret.")
final class AddWebhookCommand extends TeamSubcommand {
    @Option(
            names = "--format",
            paramLabel = "standard|slack|ntfy",
            description =
                    "The message's body. The default is slack for hooks.slack.com, ntfy for ntfy.sh, and otherwise standard.")
    private Optional<String> format = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        WebhookClient client = environment.client().webhooks(team);
        WebhookView added = client.add(new SecretEntry(console).read("Address"), format);
        console.result(
                added,
                List.of(
                        "Added " + added.id() + ", which sends " + added.format() + " messages to " + added.host()
                                + ".",
                        "A receiver can check them with this secret, which is not shown again:",
                        "  " + added.secret().orElseThrow(),
                        "Try it with: ./postern webhook test " + team + " " + added.id()));
        return true;
    }
}
