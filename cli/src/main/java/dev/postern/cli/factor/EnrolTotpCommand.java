package dev.postern.cli.factor;

import dev.postern.api.TotpSeedView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.SecretEntry;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "totp",
        description = "Enrol an authenticator app. Its key is shown only once.",
        footer = "%nWith --json, it prints factor, secret and uri.")
final class EnrolTotpCommand extends TeamSubcommand {
    @Mixin
    private Replacement replacement = new Replacement();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AccessClient client = environment.client().access(team);
        TotpSeedView enrolled =
                client.enrolTotp(replacement.proof(client, "totp", "Current code", new SecretEntry(console)));
        console.result(
                enrolled,
                List.of(
                        "Add this to an authenticator app now; it is not shown again.",
                        "  Key  " + enrolled.secret(),
                        "  URI  " + enrolled.uri()));
        return true;
    }
}
