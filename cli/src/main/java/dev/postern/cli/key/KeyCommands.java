package dev.postern.cli.key;

import picocli.CommandLine.Command;

@Command(
        name = "key",
        description = "Manage the keys that encrypt what a Space stores.",
        subcommands = {RotateKeyCommand.class, WrapKeysCommand.class})
public final class KeyCommands {}
