package dev.postern.cli.credential;

import picocli.CommandLine.Command;

@Command(
        name = "credential",
        description = "Manage a Team's own keys for Services, such as an R2 access key.",
        subcommands = {
            ListServicesCommand.class,
            ListCredentialsCommand.class,
            CreateCredentialCommand.class,
            VerifyCredentialCommand.class,
            UseCredentialCommand.class,
            RotateCredentialCommand.class,
            RemoveCredentialCommand.class
        })
public final class CredentialCommands {}
