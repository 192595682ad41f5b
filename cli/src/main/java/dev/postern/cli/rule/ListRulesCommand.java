package dev.postern.cli.rule;

import dev.postern.api.RuleListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List a Team's rules.")
final class ListRulesCommand extends TeamSubcommand {

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        RuleListView listed = environment.client().rules(team).list();
        listed.warnings().forEach(console::warn);
        console.result(
                listed,
                listed.rules().isEmpty()
                        ? List.of("No rules.")
                        : listed.rules().stream().map(RuleText::line).toList());
        return true;
    }
}
