package dev.postern.cli.passkey;

import dev.postern.api.EnrolmentView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.AccessClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reset",
        description = "Remove all of a Team's passkeys, and print a link that enrols a new one.",
        footer = "%nIt needs the operator's token. It does not revoke the Team's tokens. With --json, it prints"
                + " team and enrolment_url.")
final class ResetPasskeysCommand extends TeamSubcommand {

    @Mixin
    private Consent consent;

    @Option(
            names = "--clear-factors",
            description = "Also remove the password and the authenticator key, which a thief may have set.")
    private boolean clearFactors;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AccessClient client = environment.client().access(team);
        List<String> terms = new ArrayList<>(List.of(
                "This removes every passkey and open link of the Team, and signs every browser out. Its tokens stay."));
        List<String> factors = client.factors().factors();
        if (!factors.isEmpty()) {
            terms.add(
                    clearFactors
                            ? "It also removes these factors: " + String.join(", ", factors) + "."
                            : "These factors stay, and a thief may have set them: " + String.join(", ", factors)
                                    + ". Add --clear-factors to remove them.");
        }
        consent.require(console, terms, "Reset the passkeys of " + team + "?", "nothing was removed");
        EnrolmentView enrolment = client.invite(true, Optional.empty(), clearFactors);
        console.result(enrolment, EnrolmentText.lines(enrolment));
        return true;
    }
}
