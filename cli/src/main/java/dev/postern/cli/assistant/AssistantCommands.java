package dev.postern.cli.assistant;

import dev.postern.cli.importer.ImportAssistantCommand;
import dev.postern.cli.importer.WrapAssistantCommand;
import dev.postern.cli.scaffold.NewAssistantCommand;
import dev.postern.cli.trial.RunActionCommand;
import picocli.CommandLine.Command;

@Command(
        name = "assistant",
        description = "Import, wrap, write, try and install Assistants.",
        subcommands = {
            ImportAssistantCommand.class,
            WrapAssistantCommand.class,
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
