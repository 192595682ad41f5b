package dev.postern.cli.factor;

import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "password",
        description = "Enrol a password of 12 characters or more, from a prompt or standard input.",
        footer = "%nWith --replace, standard input holds the current password on its first line, and the new one"
                + " on its second.")
final class EnrolPasswordCommand extends TeamSubcommand {
    @Mixin
    private Replacement replacement = new Replacement();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AccessClient client = environment.client().access(team);
        SecretEntry secrets = new SecretEntry(console);
        Optional<Secret> current = replacement.proof(client, "password", "Current password", secrets);
        Secret password = secrets.read("New password");
        if (Keyboard.isPresent() && !password.equals(secrets.read("The same again"))) {
            throw new CommandException("value-invalid", "the two passwords differ. Nothing was sent");
        }
        console.result(client.enrolPassword(password, current), List.of("Enrolled the password of Team " + team + "."));
        return true;
    }
}
