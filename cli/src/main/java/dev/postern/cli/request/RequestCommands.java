package dev.postern.cli.request;

import picocli.CommandLine.Command;

@Command(
        name = "request",
        description = "List, approve or deny the calls that wait for a person.",
        subcommands = {ListRequestsCommand.class, AnswerRequestCommand.class})
public final class RequestCommands {}
