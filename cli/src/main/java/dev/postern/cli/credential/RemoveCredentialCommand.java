package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Environment;
import dev.postern.cli.client.CredentialClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "remove", description = "Remove a credential set. No call that starts afterwards uses it.")
final class RemoveCredentialCommand extends ChangeSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        CredentialClient client = client(environment);
        long expected = generation.isPresent()
                ? generation.get()
                : new ServiceListing(client.read()).set(id.value()).generation();
        JsonNode removed = client.remove(id.value(), expected);
        console.result(removed, List.of("Removed " + id.value() + " from Team " + team + "."));
        return true;
    }
}
