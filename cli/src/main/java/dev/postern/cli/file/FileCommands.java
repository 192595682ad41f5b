package dev.postern.cli.file;

import picocli.CommandLine.Command;

@Command(name = "file", description = "Upload files for Actions to use.", subcommands = UploadFileCommand.class)
public final class FileCommands {}
