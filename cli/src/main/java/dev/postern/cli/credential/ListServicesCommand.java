package dev.postern.cli.credential;

import dev.postern.api.ServiceListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "services",
        description = "List the Space's Services, and say which take credentials.",
        footer = "%nWith --json, it prints drivers. Each has its id, and its metadata as driver, or an error.")
final class ListServicesCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ServiceListView listed = environment.client().services(team);
        console.result(
                listed,
                Table.of(
                        listed.drivers(),
                        "No Services.",
                        "ID, VERSION, CREDENTIALS, STATUS",
                        service -> List.of(
                                service.id(),
                                service.driver()
                                        .map(metadata ->
                                                metadata.required("version").asText())
                                        .orElse("-"),
                                service.driver()
                                        .map(metadata -> metadata.required("credential_policy")
                                                .asText())
                                        .orElse("-"),
                                service.error().orElse("healthy"))));
        return true;
    }
}
