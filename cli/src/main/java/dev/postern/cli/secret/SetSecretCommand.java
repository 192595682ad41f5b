package dev.postern.cli.secret;

import dev.postern.api.StoredInputView;
import dev.postern.api.Views;
import dev.postern.cli.Environment;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "set", description = "Store a secret. It is read from a prompt or standard input, never an argument.")
final class SetSecretCommand extends SecretSubcommand {

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        SpaceClient client = environment.client();
        Secret value = new SecretEntry(console).read("Value of " + id);
        StoredInputView stored = client.setSecret(team, assistant.value(), id.value(), value);
        Views.each(stored.warnings()).forEach(console::warn);
        console.result(stored, List.of("Stored " + id + " for " + assistant + " in Team " + team + "."));
        return true;
    }
}
