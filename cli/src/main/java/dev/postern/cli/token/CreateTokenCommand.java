package dev.postern.cli.token;

import dev.postern.api.IssuedTokenView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        description = "Create a token. Its value is shown only once.",
        footer = "%nWith --json, it prints id, name, role, issued_at and token.")
final class CreateTokenCommand extends TeamSubcommand {
    @Parameters(
            index = "1",
            paramLabel = "brain|captain|approver",
            description = "A brain token lets an agent call Actions. A captain token can also install, set secrets and"
                    + " approve. An approver token can only read and answer requests.")
    private String role;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description =
                    "The agent's or person's name, which rules, requests and records use. The default is the token's id.")
    private Optional<String> name = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Arguments.requireOneOf("the role", role, "brain", "captain", "approver");
        AccessClient client = environment.client().access(team);
        IssuedTokenView token = client.createToken(role, name);
        console.result(token, TokenText.lines("Created token " + token.id() + ".", token, client));
        return true;
    }
}
