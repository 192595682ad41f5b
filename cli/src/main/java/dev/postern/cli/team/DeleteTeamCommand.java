package dev.postern.cli.team;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "delete",
        description = "Delete a Team with its tools, secrets and history.",
        footer = "%nIt needs the operator's token. If it fails partway, the Team is unusable until you repeat it."
                + " With --json, it prints team and status.")
final class DeleteTeamCommand extends TeamSubcommand {
    private static final List<String> TERMS = List.of(
            "Deleting a Team removes its tokens, Assistants, secrets, credential sets, operations and files,",
            "and what each Service keeps for it, such as databases. It cannot be undone.");

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        SpaceClient client = environment.client();
        consent.require(console, TERMS, "Delete Team " + team + "?", "nothing was deleted");
        JsonNode deleted = client.deleteTeam(team);
        console.result(deleted, List.of("Nothing is left of Team " + team + "."));
        return true;
    }
}
