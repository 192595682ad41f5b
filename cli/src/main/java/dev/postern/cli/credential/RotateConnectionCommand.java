package dev.postern.cli.credential;

import dev.postern.api.ConnectionRotationView;
import dev.postern.api.ConnectionView;
import dev.postern.cli.Environment;
import dev.postern.cli.client.ConnectionClient;
import dev.postern.cli.console.Console;
import dev.postern.spec.form.ConnectionKind;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rotate",
        description = "Replace all of a connection's values, for every Assistant at once.",
        footer = "%nIt reads the values as `connection create` does.")
final class RotateConnectionCommand extends ConnectionSubcommand {
    @Option(
            names = "--generation",
            paramLabel = "N",
            description = "Change it only if it is still at this generation. The default is the current one.")
    private Optional<Long> generation = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ConnectionClient client = environment.client().connections(team);
        ConnectionView seen = client.named(name.value());
        ConnectionView rotated = client.rotate(
                seen,
                new ConnectionRotationView(
                        ValueEntry.ofConnection(ConnectionKind.named(seen.kind()), console),
                        generation.orElse(seen.generation())));
        console.result(
                rotated,
                List.of("Rotated " + name + " to generation " + rotated.generation() + ". It is used by "
                        + users(rotated) + "."));
        return true;
    }
}
