package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialSetView;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.client.CredentialClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "create",
        description = "Store a new credential set, if its provider accepts it.",
        footer = "%nAt a terminal, it asks for each value. Otherwise it reads one JSON object of strings, keyed"
                + " by field id, from standard input. A private key can be given only that way. With --json, it"
                + " prints id, profile_id, label, generation, status, created_at and updated_at.")
final class CreateCredentialCommand extends ServiceSubcommand {
    @Option(
            names = "--label",
            paramLabel = "TEXT",
            description = "Your name for the set. The default is the profile's title.")
    private Optional<String> label = Optional.empty();

    @Option(
            names = "--profile",
            paramLabel = "ID",
            description =
                    "The kind of credential, if the Service accepts several. Connect an OAuth profile in the Admin.")
    private Optional<Arguments.Id> profile = Optional.empty();

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Makes a retry safe: the same key and values return the same set. It is 16 to 128 letters,"
                    + " digits, _ and -. By default, a random key is used and printed.")
    private Optional<String> idempotencyKey = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        String key = idempotencyKey.orElseGet(() -> UUID.randomUUID().toString());
        if (!key.matches("[A-Za-z0-9_-]{16,128}")) {
            throw CommandException.wrongUsage("--idempotency-key must be 16 to 128 letters, digits, _ and -");
        }
        CredentialClient client = client(environment);
        ObjectNode submission = new ServiceListing(client.read())
                .entry(profile.map(Arguments.Id::value))
                .submission(console, label);
        if (idempotencyKey.isEmpty()) {
            console.note("Checking with the provider. If no answer comes, repeat with --idempotency-key " + key);
        }
        CredentialSetView created = client.create(submission, key);
        console.result(created, List.of("Stored credential set " + created.id() + " for Team " + team + "."));
        return true;
    }
}
