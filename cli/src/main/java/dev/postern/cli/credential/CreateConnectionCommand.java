package dev.postern.cli.credential;

import dev.postern.api.ConnectionView;
import dev.postern.api.NewConnectionView;
import dev.postern.cli.Environment;
import dev.postern.cli.client.ConnectionClient;
import dev.postern.cli.console.Console;
import dev.postern.spec.form.ConnectionKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "create",
        description = "Store a new connection.",
        footer =
                "%nA token is read from a prompt or standard input. For another kind, it asks for each value at a terminal, and otherwise reads one JSON object. docs/approvals.md lists the fields.")
final class CreateConnectionCommand extends ConnectionSubcommand {
    @Option(
            names = "--host",
            required = true,
            arity = "1..*",
            paramLabel = "HOST",
            description = "A host that it may be sent to. The hosts cannot be changed later.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "token (the default), basic, client-credentials, github-app or aws-sigv4.")
    private String kind = "token";

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ConnectionClient client = environment.client().connections(team);
        ConnectionView created = client.create(
                NewConnectionView.of(name.value(), hosts, ValueEntry.ofConnection(ConnectionKind.named(kind), console))
                        .withKind(kind));
        console.result(
                created,
                List.of(
                        "Stored the connection " + name + " for " + String.join(", ", created.hosts()) + ".",
                        "Bind it with: ./postern assistant install DIR --team " + team + " --bind api-key=" + name));
        return true;
    }
}
