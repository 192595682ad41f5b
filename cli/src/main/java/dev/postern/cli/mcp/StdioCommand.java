package dev.postern.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.value.Secret;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import picocli.CommandLine.Command;

@Command(
        name = "stdio",
        description = "Bridge a client that speaks MCP only over standard input and output.",
        footer = "%nIt needs a Brain token in POSTERN_TOKEN, and never uses the operator's.")
final class StdioCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Secret token = environment
                .token()
                .orElseThrow(
                        () -> CommandException.wrongUsage("set POSTERN_TOKEN to a Brain token. `./postern mcp config "
                                + team + " --client claude-desktop` makes one"));
        new StdioBridge(environment.client().access(team).mcpUrl(), token, new PrintStream(System.out, true, UTF_8))
                .serve(new BufferedReader(new InputStreamReader(System.in, UTF_8)));
        return true;
    }
}
