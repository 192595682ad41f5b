package dev.postern.cli.credential;

import dev.postern.api.ConnectionListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List a Team's connections and what uses them, without their values.")
final class ListConnectionsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ConnectionListView listed = environment.client().connections(team).list();
        console.result(
                listed,
                Table.of(
                        listed.connections(),
                        "No connections.",
                        "NAME, KIND, HOSTS, GENERATION, VERIFIED, LAST USED, USED BY",
                        each -> List.of(
                                each.name(),
                                each.kind(),
                                String.join(",", each.hosts()),
                                each.generation(),
                                each.verdict().orElse("-"),
                                each.usedAt().orElse("never"),
                                ConnectionSubcommand.users(each))));
        return true;
    }
}
