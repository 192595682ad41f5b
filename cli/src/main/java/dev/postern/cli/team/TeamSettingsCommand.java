package dev.postern.cli.team;

import dev.postern.api.SettingsUpdateRequestView;
import dev.postern.api.SettingsView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "settings",
        description = "Show a Team's settings, or change them.",
        footer = "%nTo keep requests open for longer, the operator sets postern.controller.request-lifetime. With"
                + " --json, it prints locale and confirm_mutating.")
final class TeamSettingsCommand extends TeamSubcommand {
    @Option(names = "--locale", paramLabel = "LOCALE", description = "The language of requests, such as en or de.")
    private Optional<String> locale = Optional.empty();

    @Option(
            names = "--confirm-mutating",
            paramLabel = "true|false",
            description = "Whether an agent's writes wait for a Captain's approval.")
    private Optional<String> confirmMutating = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        confirmMutating.ifPresent(word -> Arguments.requireOneOf("--confirm-mutating", word, "true", "false"));
        SettingsView settings = environment
                .client()
                .access(team)
                .settings(new SettingsUpdateRequestView(locale, confirmMutating.map(Boolean::valueOf)));
        console.result(
                settings,
                List.of("locale            " + settings.locale(), "confirm-mutating  " + settings.confirmMutating()));
        return true;
    }
}
