package dev.postern.cli.rule;

import dev.postern.api.RuleListView;
import dev.postern.api.RuleView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        description = "Add a rule. deny beats ask, and ask beats allow.",
        footer =
                "%nWhen no rule matches, the Team's confirm-mutating setting decides. With --json, it prints the rule with its id and sentence.")
final class AddRuleCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "allow|ask|deny")
    private String verdict;

    @Mixin
    private RuleOptions options = new RuleOptions();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        RuleView asked = options.rule(verdict);
        RuleListView after = environment.client().rules(team).add(asked);
        RuleView added = after.added().orElseThrow();
        after.warnings().stream()
                .filter(warning -> warning.startsWith(added.id().orElseThrow()))
                .forEach(console::warn);
        console.result(added, List.of("Added " + RuleText.line(added)));
        return true;
    }
}
