package dev.postern.cli.mcp;

import dev.postern.api.ClientConfiguration;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Console;
import dev.postern.local.Installation;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "config",
        description = "Create an agent for a client, and print the configuration that the client needs.")
final class ConfigureClientCommand extends TeamSubcommand {
    @Option(
            names = "--client",
            required = true,
            paramLabel = "NAME",
            description = "claude-code, claude-desktop, cursor, vscode, codex or gemini.")
    private String named = "";

    @Option(names = "--name", paramLabel = "NAME", description = "The new agent's name. The default is the client's.")
    private Optional<String> name = Optional.empty();

    @Option(names = "--oauth", description = "Create no token. The client asks a Captain in the browser instead.")
    private boolean oauth;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ClientConfiguration client = ClientConfiguration.named(named);
        AccessClient access = environment.client().access(team);
        if (oauth && client == ClientConfiguration.CLAUDE_DESKTOP) {
            throw CommandException.wrongUsage(
                    "Claude Desktop's file takes no address. Leave out --oauth, or if the Space is on the internet, add "
                            + access.mcpUrl() + " as a custom connector");
        }
        Optional<Secret> token = Optional.empty();
        if (!oauth) {
            List<String> taken = access.tokens().tokens().stream()
                    .flatMap(each -> each.name().stream())
                    .map(each -> each.toLowerCase(Locale.ROOT))
                    .toList();
            String agent = name.orElseGet(() -> IntStream.iterate(1, n -> n + 1)
                    .mapToObj(n -> n == 1 ? client.id() : client.id() + "-" + n)
                    .filter(free -> !taken.contains(free))
                    .findFirst()
                    .orElseThrow());
            token = Optional.of(
                    new Secret(access.createToken("brain", Optional.of(agent)).token()));
            console.note("Created the agent " + agent
                    + ". Its token is shown only here, so keep this out of version control.");
        }
        console.note("Add this to " + client.file + ":");
        String program = Installation.current().root().resolve("postern").toString();
        console.result(
                client.toJson(access.mcpUrl(), token, program),
                client.toText(access.mcpUrl(), token, program).lines().toList());
        return true;
    }
}
