package dev.postern.cli.credential;

import dev.postern.api.ServiceView;
import dev.postern.api.Views;
import dev.postern.cli.Environment;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "List a Team's credential sets, without their values.",
        footer = "%nWith --json, it prints driver, credential_form and credentials.")
final class ListCredentialsCommand extends ServiceSubcommand {

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ServiceView service = client(environment).read();
        console.result(
                service,
                Table.of(
                        service.credentials(),
                        "No credential sets.",
                        "ID, LABEL, PROFILE ID, GENERATION, UPDATED AT, NOTES",
                        set -> List.of(
                                set.id(),
                                set.label(),
                                set.profileId(),
                                set.generation(),
                                set.updatedAt(),
                                ((service.inForce().equals(Optional.of(set.id())) ? "in force " : "")
                                        + (Views.each(service.refused()).contains(set.id())
                                                ? "(refused by the provider)"
                                                : "")))));
        return true;
    }
}
