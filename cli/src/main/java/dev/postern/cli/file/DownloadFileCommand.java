package dev.postern.cli.file;

import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "download",
        description = "Save a reply that an imported Action returned as a file.",
        footer = "%nWith --json, it prints path and size.")
final class DownloadFileCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The file's id, from the Action's result.")
    private Arguments.Issued id;

    @Parameters(index = "2", paramLabel = "FILE", description = "Where to save it. No file is overwritten.")
    private Path file;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        if (Files.exists(file)) {
            throw new CommandException("file-exists", file + " exists. Give another name");
        }
        byte[] content = environment.client().operations(team).downloadFile(id.value());
        Files.write(file, content, StandardOpenOption.CREATE_NEW);
        console.result(
                StrictJson.object().put("path", file.toString()).put("size", content.length),
                List.of("Saved " + content.length + " bytes to " + file + "."));
        return true;
    }
}
