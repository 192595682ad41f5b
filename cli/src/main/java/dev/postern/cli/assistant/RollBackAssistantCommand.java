package dev.postern.cli.assistant;

import dev.postern.api.InstallView;
import dev.postern.api.ReviewView;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "rollback",
        description = "Show the review of the version installed before this one, then return to it.")
final class RollBackAssistantCommand extends Subcommand {
    @Mixin
    private InstalledAssistant assistant;

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        SpaceClient client = environment.client();
        TeamId team = assistant.team();
        ReviewView planned = client.planRollBack(team, assistant.id());
        consent.require(
                console, ReviewText.lines(planned), "Return Team " + team + " to this version?", "nothing was changed");
        InstallView restored = client.rollBack(team, planned);
        console.result(restored, InstallText.changed("Rolled back to", team, restored));
        return true;
    }
}
