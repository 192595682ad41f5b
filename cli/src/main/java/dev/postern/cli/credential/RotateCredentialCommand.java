package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialSetView;
import dev.postern.cli.Environment;
import dev.postern.cli.client.CredentialClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rotate",
        description = "Replace all of a set's values. If the provider refuses the new values, the old ones are kept.",
        footer = "%nIt reads the values and prints the set as `credential create` does.")
final class RotateCredentialCommand extends ChangeSubcommand {
    @Option(names = "--label", paramLabel = "TEXT", description = "A new name for it.")
    private Optional<String> label = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        CredentialClient client = client(environment);
        ServiceListing listing = new ServiceListing(client.read());
        CredentialSetView set = listing.set(id.value());
        ObjectNode submission =
                listing.entry(Optional.of(set.profileId())).submission(console, Optional.of(label.orElse(set.label())));
        CredentialSetView rotated = client.rotate(id.value(), generation.orElse(set.generation()), submission);
        console.result(rotated, List.of("Rotated " + id.value() + " to generation " + rotated.generation() + "."));
        return true;
    }
}
