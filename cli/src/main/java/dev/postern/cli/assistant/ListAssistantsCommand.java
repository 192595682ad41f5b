package dev.postern.cli.assistant;

import dev.postern.api.InstallListView;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "List a Team's Assistants, the state of their secrets and their earlier versions.")
final class ListAssistantsCommand extends Subcommand {
    @Option(names = "--team", required = true, paramLabel = "TEAM")
    private TeamId team;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        InstallListView list = environment.client().assistants(team);
        List<String> lines = list.assistants().stream()
                .flatMap(install -> InstallText.entry(team, install).stream())
                .toList();
        console.result(list, lines.isEmpty() ? List.of("Team " + team + " has no Assistant.") : lines);
        return true;
    }
}
