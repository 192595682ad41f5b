package dev.postern.cli.operation;

import picocli.CommandLine.Command;

@Command(
        name = "operation",
        description = "See past calls of Actions, and resolve those whose outcome is uncertain.",
        subcommands = {ListOperationsCommand.class, ShowOperationCommand.class, ResolveOperationCommand.class})
public final class OperationCommands {}
