package dev.postern.cli.mcp;

import picocli.CommandLine.Command;

@Command(
        name = "mcp",
        description = "Connect an MCP client.",
        subcommands = {ConfigureClientCommand.class, StdioCommand.class})
public final class McpCommands {}
