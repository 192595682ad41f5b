package dev.postern.cli.assistant;

import dev.postern.api.InstallView;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.client.SpaceClient;
import dev.postern.spec.value.TeamId;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name one of a Team's Assistants. */
final class InstalledAssistant {
    @Parameters(index = "0", paramLabel = "ASSISTANT")
    private Arguments.Id id;

    @Option(names = "--team", required = true, paramLabel = "TEAM")
    private TeamId team;

    String id() {
        return id.value();
    }

    TeamId team() {
        return team;
    }

    /** Its entry in the Team's list. */
    InstallView find(SpaceClient client) throws InterruptedException {
        return client.assistants(team).assistants().stream()
                .filter(install -> install.assistant().equals(id()))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "assistant-not-found",
                        "the Team has not installed this Assistant. See `./postern assistant list --team " + team
                                + "`"));
    }
}
