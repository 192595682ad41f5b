package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Environment;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "List a Team's credential sets, without their values.",
        footer = "%nWith --json, it prints driver, credential_form and credentials.")
final class ListCredentialsCommand extends ServiceSubcommand {
    private static final String[] COLUMNS = {"id", "label", "profile_id", "generation", "updated_at"};

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        JsonNode service = client(environment).read();
        console.result(service, Table.of(service.path("credentials"), "No credential sets.", COLUMNS));
        return true;
    }
}
