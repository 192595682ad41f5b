package dev.postern.cli.webhook;

import picocli.CommandLine.Command;

@Command(
        name = "webhook",
        description = "Be told in Slack, ntfy or your own service when a request waits.",
        subcommands = {
            AddWebhookCommand.class,
            ListWebhooksCommand.class,
            TestWebhookCommand.class,
            RemoveWebhookCommand.class
        })
public final class WebhookCommands {}
