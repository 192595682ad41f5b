package dev.postern.cli.events;

import picocli.CommandLine.Command;

@Command(
        name = "events",
        description = "Manage a Team's access to the event broker.",
        subcommands = {
            ShowEventsCommand.class,
            ConnectEventsCommand.class,
            DisconnectEventsCommand.class,
            ShareEventsCommand.class
        })
public final class EventsCommands {}
