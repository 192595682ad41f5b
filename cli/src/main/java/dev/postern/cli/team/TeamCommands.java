package dev.postern.cli.team;

import picocli.CommandLine.Command;

@Command(
        name = "team",
        description = "Manage Teams. Each has its own tools, secrets and history.",
        subcommands = {CreateTeamCommand.class, TeamSettingsCommand.class, DeleteTeamCommand.class})
public final class TeamCommands {}
