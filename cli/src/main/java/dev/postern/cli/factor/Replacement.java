package dev.postern.cli.factor;

import dev.postern.cli.CommandException;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Leave to replace a factor. The operator's token needs no proof, so without this a repeated command would do it. */
final class Replacement {
    @Option(
            names = "--replace",
            description = "Replace the enrolled factor. You must give its current password or code.")
    private boolean replace;

    @Option(names = "--reset", description = "Replace a lost factor. It needs the operator's token.")
    private boolean reset;

    /** The proof of the enrolled factor, where one is needed. */
    Optional<Secret> proof(AccessClient client, String factor, String name, SecretEntry secrets)
            throws IOException, InterruptedException {
        if (replace && reset) {
            throw CommandException.wrongUsage("give only one of --replace and --reset");
        }
        if (replace) {
            return Optional.of(secrets.readLine(name));
        }
        if (!reset && client.factors().factors().contains(factor)) {
            throw new CommandException(
                    "factor-enrolled",
                    "the Team already has a " + factor + " factor. Add --replace, or --reset if it is lost");
        }
        return Optional.empty();
    }
}
