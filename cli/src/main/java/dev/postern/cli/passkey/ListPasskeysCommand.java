package dev.postern.cli.passkey;

import dev.postern.api.PasskeyListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List a Team's passkeys.")
final class ListPasskeysCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        PasskeyListView listed = environment.client().access(team).passkeys();
        List<String> lines = listed.passkeys().stream()
                .map(passkey -> passkey.id() + "  last used " + passkey.usedAt() + "  " + passkey.label()
                        + passkey.role()
                                .filter("approver"::equals)
                                .map(role -> " (approver)")
                                .orElse(""))
                .toList();
        console.result(
                listed,
                lines.isEmpty()
                        ? List.of("No passkey is enrolled. `./postern passkey link " + team + "` prints a link.")
                        : lines);
        return true;
    }
}
