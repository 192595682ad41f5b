package dev.postern.cli.assistant;

import dev.postern.api.InstallView;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "resume",
        description = "Let an Assistant use its suspended credentials again. Replacing them is safer.")
final class ResumeAssistantCommand extends Subcommand {
    @Mixin
    private InstalledAssistant assistant;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        InstallView resumed = environment.client().resume(assistant.team(), assistant.id());
        console.result(resumed, InstallText.changed("Resumed", assistant.team(), resumed));
        return true;
    }
}
