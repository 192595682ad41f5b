package dev.postern.cli.credential;

import picocli.CommandLine.Command;

@Command(
        name = "connection",
        description = "Store a credential once, to bind it to any of a Team's Assistants.",
        subcommands = {
            CreateConnectionCommand.class,
            ListConnectionsCommand.class,
            VerifyConnectionCommand.class,
            RotateConnectionCommand.class,
            RemoveConnectionCommand.class
        })
public final class ConnectionCommands {}
