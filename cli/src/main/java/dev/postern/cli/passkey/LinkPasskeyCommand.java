package dev.postern.cli.passkey;

import dev.postern.api.EnrolmentView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "link",
        description = "Print a link that enrols one more passkey for a Team.",
        footer = "%nIt needs the operator's token. With --json, it prints team and enrolment_url.")
final class LinkPasskeyCommand extends TeamSubcommand {
    @Option(
            names = "--role",
            paramLabel = "captain|approver",
            description = "An approver can only read and answer requests. The default is captain.")
    private Optional<String> role = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        role.ifPresent(word -> Arguments.requireOneOf("--role", word, "captain", "approver"));
        EnrolmentView enrolment = environment.client().access(team).invite(false, role);
        console.result(
                enrolment,
                EnrolmentText.lines(enrolment, role.orElse("").equals("approver") ? "an approver" : "the Captain"));
        return true;
    }
}
