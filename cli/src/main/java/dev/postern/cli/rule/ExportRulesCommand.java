package dev.postern.cli.rule;

import dev.postern.api.RuleListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.rule.RuleFile;
import dev.postern.spec.rule.RuleReader;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "export", description = "Print a Team's rules as TOML, for `rule apply`.")
final class ExportRulesCommand extends TeamSubcommand {

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        RuleListView listed = environment.client().rules(team).list();
        console.result(
                listed,
                RuleFile.write(listed.rules().stream()
                        .map(rule -> RuleReader.read(rule.toJson()))
                        .toList()));
        return true;
    }
}
