package dev.postern.cli.passkey;

import dev.postern.api.EnrolmentView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "link",
        description = "Print a link that enrols one more passkey for a Team.",
        footer = "%nIt needs the operator's token. With --json, it prints team and enrolment_url.")
final class LinkPasskeyCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        EnrolmentView enrolment = environment.client().access(team).invite(false);
        console.result(enrolment, EnrolmentText.lines(enrolment));
        return true;
    }
}
