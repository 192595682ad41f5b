package dev.postern.cli;

import dev.postern.spec.value.TeamId;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a Team. */
public abstract class TeamSubcommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TEAM", description = "The Team's id.")
    protected TeamId team;
}
