package dev.postern.cli.credential;

import dev.postern.api.ConnectionView;
import dev.postern.cli.Environment;
import dev.postern.cli.client.ConnectionClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "remove", description = "Remove a connection, after showing what will stop working.")
final class RemoveConnectionCommand extends ConnectionSubcommand {
    @Option(
            names = "--generation",
            paramLabel = "N",
            description = "Change it only if it is still at this generation. The default is the current one.")
    private Optional<Long> generation = Optional.empty();

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ConnectionClient client = environment.client().connections(team);
        ConnectionView seen = client.named(name.value());
        consent.require(
                console,
                List.of("Without " + name + ", " + users(seen) + " will stop working."),
                "Remove " + name + "?",
                "nothing was removed");
        console.result(
                client.remove(seen, generation.orElse(seen.generation())),
                List.of("Removed " + name + " from Team " + team
                        + ". Its provider still accepts it until you revoke it there."));
        return true;
    }
}
