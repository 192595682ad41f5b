package dev.postern.cli.kubernetes;

import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "renew",
        description = "Renew the services' TLS certificates in an overlay. Apply the overlay afterwards.",
        footer = "%nWith --json, it prints path and certificates_expire_at.")
final class RenewCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "An overlay that `k8s init` wrote.")
    private Path directory;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Instant expiry = new Certificates(new OverlaySecrets(directory).directory()).renew();
        console.result(
                StrictJson.object()
                        .put("path", directory.toRealPath().toString())
                        .put("certificates_expire_at", expiry.toString()),
                List.of("The new certificates expire at " + expiry + ". Roll them out with `kubectl apply -k`."));
        return true;
    }
}
