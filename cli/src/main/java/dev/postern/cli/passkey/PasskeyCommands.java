package dev.postern.cli.passkey;

import picocli.CommandLine.Command;

@Command(
        name = "passkey",
        description = "Manage the passkeys with which a Captain signs in to the Admin.",
        subcommands = {
            LinkPasskeyCommand.class,
            ListPasskeysCommand.class,
            RemovePasskeyCommand.class,
            ResetPasskeysCommand.class
        })
public final class PasskeyCommands {}
