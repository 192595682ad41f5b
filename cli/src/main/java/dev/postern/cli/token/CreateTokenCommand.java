package dev.postern.cli.token;

import dev.postern.api.IssuedTokenView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        description = "Create a token. Its value is shown only once.",
        footer = "%nWith --json, it prints id, role, issued_at and token.")
final class CreateTokenCommand extends TeamSubcommand {
    @Parameters(
            index = "1",
            paramLabel = "brain|captain",
            description = "A brain token lets an agent call Actions. A captain token can also install, set secrets and"
                    + " approve.")
    private String role;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Arguments.requireOneOf("the role", role, "brain", "captain");
        AccessClient client = environment.client().access(team);
        IssuedTokenView token = client.createToken(role);
        console.result(token, TokenText.lines("Created token " + token.id() + ".", token, client));
        return true;
    }
}
