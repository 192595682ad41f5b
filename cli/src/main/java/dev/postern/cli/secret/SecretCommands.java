package dev.postern.cli.secret;

import picocli.CommandLine.Command;

@Command(
        name = "secret",
        description = "Set or remove the secrets that an Assistant needs, such as an API token.",
        subcommands = {SetSecretCommand.class, RemoveSecretCommand.class})
public final class SecretCommands {}
