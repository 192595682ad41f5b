package dev.postern.cli.rule;

import dev.postern.api.RuleChangeView;
import dev.postern.api.RuleListView;
import dev.postern.api.RuleView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.RuleClient;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = "Replace a Team's rules with those in a TOML file.",
        footer = "%nA file with a mistake changes nothing. To see its effect first, use `rule check --file`.")
final class ApplyRulesCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "FILE", description = "A file like the one that `rule export` prints.")
    private Path file;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        List<RuleView> wanted = RuleText.read(file);
        RuleClient client = environment.client().rules(team);
        RuleListView before = client.list();
        RuleListView after = client.replace(RuleChangeView.of(wanted).withExpectedRevision(before.revision()));
        after.warnings().forEach(console::warn);
        List<String> lines = new ArrayList<>(onlyIn(before, after, "Removed "));
        lines.addAll(onlyIn(after, before, "Added "));
        console.result(after, lines.isEmpty() ? List.of("The rules were these already.") : lines);
        return true;
    }

    private static List<String> onlyIn(RuleListView these, RuleListView notThose, String label) {
        return these.rules().stream()
                .filter(rule ->
                        notThose.rules().stream().noneMatch(other -> other.id().equals(rule.id())))
                .map(rule -> label + RuleText.line(rule))
                .toList();
    }
}
