package dev.postern.cli.token;

import dev.postern.api.TokenListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "List a Team's tokens, without their values.",
        footer = "%nWith --json, it prints tokens, each with id, name, role, issued_at, used_at and paused.")
final class ListTokensCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        TokenListView listed = environment.client().access(team).tokens();
        console.result(
                listed,
                Table.of(
                        listed.tokens(),
                        "No tokens.",
                        "ID, ROLE, ISSUED AT, LAST USED, NAME",
                        each -> List.of(
                                each.id(),
                                each.role(),
                                each.issuedAt(),
                                each.usedAt().orElse("never"),
                                each.name().orElse("") + (each.paused().orElse(false) ? " (paused)" : ""))));
        return true;
    }
}
