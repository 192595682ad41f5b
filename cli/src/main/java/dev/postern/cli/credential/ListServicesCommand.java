package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "services",
        description = "List the Space's Services, and say which take credentials.",
        footer = "%nWith --json, it prints drivers. Each has its id, and its metadata as driver, or an error.")
final class ListServicesCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        JsonNode listed = environment.client().services(team);
        ArrayNode rows = StrictJson.array();
        for (JsonNode service : listed.path("drivers")) {
            JsonNode metadata = service.path("driver");
            rows.addObject()
                    .put("id", service.path("id").asText())
                    .put("version", metadata.path("version").asText("-"))
                    .put("credentials", metadata.path("credential_policy").asText("-"))
                    .put("status", service.path("error").asText("healthy"));
        }
        console.result(listed, Table.of(rows, "No Services.", "id", "version", "credentials", "status"));
        return true;
    }
}
