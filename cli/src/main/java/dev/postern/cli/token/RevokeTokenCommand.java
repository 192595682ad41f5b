package dev.postern.cli.token;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "revoke", description = "Revoke a token permanently.")
final class RevokeTokenCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The token's id from `token list`, not its value.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(
                environment.client().access(team).revokeToken(id.value()),
                List.of("Revoked token " + id.value() + "."));
        return true;
    }
}
