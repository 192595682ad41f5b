package dev.postern.cli.route;

import picocli.CommandLine.Command;

@Command(
        name = "route",
        description = "Test which HTTP calls an Assistant's manifest allows.",
        subcommands = CheckRouteCommand.class)
public final class RouteCommands {}
