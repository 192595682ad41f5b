package dev.postern.cli.credential;

import dev.postern.api.ConnectionVerdictView;
import dev.postern.cli.Environment;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Ask the provider whether it accepts a connection.",
        footer = "%nIt exits with 1 if the provider refuses it. With --json, it prints generation, verdict and detail.")
final class VerifyConnectionCommand extends ConnectionSubcommand {
    @Option(
            names = "--path",
            paramLabel = "PATH",
            description =
                    "A path to GET at its first host, such as /api/v1/user. A kind that gets its own tokens needs none.")
    private Optional<String> path = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ConnectionVerdictView verdict = environment.client().connections(team).verify(name.value(), path);
        console.result(
                verdict,
                List.of("Generation " + verdict.generation() + " of " + name + " is " + verdict.verdict() + ". "
                        + verdict.detail()));
        return !verdict.verdict().equals("invalid");
    }
}
