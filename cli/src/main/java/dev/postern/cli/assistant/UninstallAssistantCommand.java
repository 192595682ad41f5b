package dev.postern.cli.assistant;

import dev.postern.api.UninstalledView;
import dev.postern.api.Views;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "uninstall", description = "Remove an Assistant from a Team, with its secrets and earlier versions.")
final class UninstallAssistantCommand extends Subcommand {
    @Mixin
    private InstalledAssistant assistant;

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        SpaceClient client = environment.client();
        List<String> terms = new ArrayList<>(InstallText.entry(assistant.team(), assistant.find(client)));
        terms.add("Uninstalling removes its secrets and its earlier versions too, and cannot be undone.");
        consent.require(console, terms, "Uninstall from Team " + assistant.team() + "?", "nothing was removed");
        UninstalledView removed = client.uninstall(assistant.team(), assistant.id());
        Views.each(removed.warnings()).forEach(console::warn);
        console.result(
                removed,
                List.of("Uninstalled " + assistant.id() + " from Team " + assistant.team()
                        + ", and removed its secrets."));
        return true;
    }
}
