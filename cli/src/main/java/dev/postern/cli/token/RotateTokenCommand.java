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
        name = "rotate",
        description = "Give a token a new value, which is shown only once. The old value stops working.",
        footer = "%nWith --json, it prints id, role, issued_at and token.")
final class RotateTokenCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The token's id from `token list`, not its value.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AccessClient client = environment.client().access(team);
        IssuedTokenView token = client.rotateToken(id.value());
        console.result(token, TokenText.lines("Token " + id.value() + " has a new value.", token, client));
        return true;
    }
}
