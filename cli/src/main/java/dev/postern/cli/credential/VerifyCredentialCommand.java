package dev.postern.cli.credential;

import dev.postern.api.VerificationView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Ask the provider whether it still accepts a credential set.",
        footer = "%nIt exits with 1 if the provider refuses the set. With --json, it prints id, generation,"
                + " verdict and trace_id.")
final class VerifyCredentialCommand extends ServiceSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The set's id, from `credential list`.")
    private Arguments.SetId id;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        VerificationView checked = client(environment).verify(id.value());
        boolean valid = checked.verdict().equals("valid");
        console.result(
                checked,
                List.of("Generation " + checked.generation() + " of " + id.value() + " is "
                        + (valid ? "valid." : "invalid. It stays in force until you rotate or remove it.")));
        return valid;
    }
}
