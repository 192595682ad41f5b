package dev.postern.cli.rule;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "remove", description = "Remove a rule.")
final class RemoveRuleCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The rule's id, from `rule list`.")
    private Arguments.Issued id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(environment.client().rules(team).remove(id.value()), List.of("Removed " + id.value() + "."));
        return true;
    }
}
