package dev.postern.cli.team;

import dev.postern.api.EnrolmentView;
import dev.postern.api.NewTeamView;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.passkey.EnrolmentText;
import dev.postern.cli.token.McpConfiguration;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        description = "Create a Team, and print its tokens, an MCP configuration and a sign-in link.",
        footer = "%nThe tokens are shown only once. With --json, it prints team, captain_token, brain_token and"
                + " enrolment_url.")
final class CreateTeamCommand extends Subcommand {
    @Parameters(
            paramLabel = "TEAM",
            description = "The new Team's id: 1 to 40 lowercase letters, digits and underscores.")
    private TeamId team;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        SpaceClient client = environment.client();
        NewTeamView created = client.createTeam(team);
        String brain = created.brainToken();
        List<String> lines =
                new ArrayList<>(new McpConfiguration(client.access(team).mcpUrl(), new Secret(brain))
                        .after(
                                "Created Team " + team + ". Keep these tokens; they are not shown again.",
                                "  Captain (installs, sets secrets, approves) " + created.captainToken(),
                                "  Brain (lists and invokes Actions)          " + brain));
        created.enrolmentUrl().ifPresent(url -> {
            lines.add("");
            lines.addAll(EnrolmentText.lines(EnrolmentView.of(url).withTeam(created.team())));
        });
        console.result(created, lines);
        return true;
    }
}
