package dev.postern.cli.factor;

import dev.postern.api.FactorListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "list",
        description = "Show whether a Team has enrolled a password or an authenticator app.",
        footer = "%nWith --json, it prints factors.")
final class ListFactorsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        FactorListView listed = environment.client().access(team).factors();
        List<String> factors = listed.factors();
        console.result(listed, factors.isEmpty() ? List.of("No factor is enrolled.") : factors);
        return true;
    }
}
