package dev.postern.cli.team;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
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
        ObjectNode changes = StrictJson.object();
        locale.ifPresent(name -> changes.put("locale", name));
        confirmMutating.ifPresent(word -> {
            Arguments.requireOneOf("--confirm-mutating", word, "true", "false");
            changes.put("confirm_mutating", word.equals("true"));
        });
        JsonNode settings = environment.client().access(team).settings(changes);
        console.result(
                settings,
                List.of(
                        "locale            " + settings.path("locale").asText(),
                        "confirm-mutating  " + settings.path("confirm_mutating").asText()));
        return true;
    }
}
