package dev.postern.cli.factor;

import picocli.CommandLine.Command;

@Command(
        name = "factor",
        description = "Set up the password or authenticator app that an Action may ask a Captain for.",
        subcommands = {ListFactorsCommand.class, EnrolPasswordCommand.class, EnrolTotpCommand.class})
public final class FactorCommands {}
