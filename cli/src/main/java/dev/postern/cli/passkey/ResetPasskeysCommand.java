package dev.postern.cli.passkey;

import dev.postern.api.EnrolmentView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "reset",
        description = "Remove all of a Team's passkeys, and print a link that enrols a new one.",
        footer = "%nIt needs the operator's token. It does not revoke the Team's tokens. With --json, it prints"
                + " team and enrolment_url.")
final class ResetPasskeysCommand extends TeamSubcommand {
    private static final List<String> TERMS = List.of(
            "This removes every passkey and open link of the Team, and signs every browser out. Its tokens stay.");

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AccessClient client = environment.client().access(team);
        consent.require(console, TERMS, "Reset the passkeys of " + team + "?", "nothing was removed");
        EnrolmentView enrolment = client.invite(true, Optional.empty());
        console.result(enrolment, EnrolmentText.lines(enrolment));
        return true;
    }
}
