package dev.postern.cli.token;

import picocli.CommandLine.Command;

@Command(
        name = "token",
        description = "Manage a Team's tokens, for its agents (Brains), its Captain and its approvers.",
        subcommands = {
            ListTokensCommand.class,
            CreateTokenCommand.class,
            RotateTokenCommand.class,
            RevokeTokenCommand.class
        })
public final class TokenCommands {}
