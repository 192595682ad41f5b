package dev.postern.cli.assistant;

import dev.postern.cli.scaffold.NewAssistantCommand;
import dev.postern.cli.trial.RunActionCommand;
import picocli.CommandLine.Command;

@Command(
        name = "assistant",
        description = "Write, try and install Assistants.",
        subcommands = {
            NewAssistantCommand.class,
            CheckAssistantCommand.class,
            RunActionCommand.class,
            StageAssistantCommand.class,
            InstallAssistantCommand.class,
            ListAssistantsCommand.class,
            RollBackAssistantCommand.class,
            ResumeAssistantCommand.class,
            UninstallAssistantCommand.class
        })
public final class AssistantCommands {}
