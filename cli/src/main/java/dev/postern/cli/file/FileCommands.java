package dev.postern.cli.file;

import picocli.CommandLine.Command;

@Command(
        name = "file",
        description = "Upload files for Actions to use, and download their replies.",
        subcommands = {UploadFileCommand.class, DownloadFileCommand.class})
public final class FileCommands {}
