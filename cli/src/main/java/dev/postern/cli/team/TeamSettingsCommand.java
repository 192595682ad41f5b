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
        footer = "%nWith --json, it prints locale, confirm_mutating, request_lifetime, keep_inputs and paused.")
final class TeamSettingsCommand extends TeamSubcommand {
    @Option(names = "--locale", paramLabel = "LOCALE", description = "The language of requests, such as en or de.")
    private Optional<String> locale = Optional.empty();

    @Option(
            names = "--confirm-mutating",
            paramLabel = "true|false",
            description = "Whether an agent's writes wait for an approval when no rule decides.")
    private Optional<String> confirmMutating = Optional.empty();

    @Option(
            names = "--request-lifetime",
            paramLabel = "DURATION|default",
            description = "How long requests wait for an answer, such as 15m or 8h, up to 30d.")
    private Optional<String> requestLifetime = Optional.empty();

    @Option(
            names = "--keep-inputs",
            paramLabel = "true|false",
            description = "Whether the record of an operation holds its input and what it sent.")
    private Optional<String> keepInputs = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        confirmMutating.ifPresent(word -> Arguments.requireOneOf("--confirm-mutating", word, "true", "false"));
        keepInputs.ifPresent(word -> Arguments.requireOneOf("--keep-inputs", word, "true", "false"));
        SettingsView settings = environment
                .client()
                .access(team)
                .settings(new SettingsUpdateRequestView(
                        locale,
                        confirmMutating.map(Boolean::valueOf),
                        requestLifetime,
                        keepInputs.map(Boolean::valueOf)));
        console.result(
                settings,
                List.of(
                        "locale            " + settings.locale(),
                        "confirm-mutating  " + settings.confirmMutating(),
                        "request-lifetime  " + settings.requestLifetime().orElse("default"),
                        "keep-inputs       " + settings.keepInputs().orElse(false),
                        "paused            " + settings.paused().orElse(false)));
        return true;
    }
}
