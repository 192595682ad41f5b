package dev.postern.cli.file;

import dev.postern.api.StoredFileView;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.call.ProviderResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "upload",
        description = "Upload a file of up to 32 MiB, and print the id to give an Action as input.",
        footer = "%nWith --json, it prints id, name, media_type, size, sha256 and expires_at.")
final class UploadFileCommand extends TeamSubcommand {
    private static final int MAX_BYTES = ProviderResponse.MAX_FILE;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file to upload.")
    private Path file;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        byte[] content = content();
        StoredFileView stored =
                environment.client().operations(team).uploadFile(String.valueOf(file.getFileName()), content);
        console.note("Uploaded %s (%s, %s bytes). It is kept until %s."
                .formatted(stored.name(), stored.mediaType(), stored.size(), stored.expiresAt()));
        console.result(stored, List.of(stored.id()));
        return true;
    }

    private byte[] content() throws IOException {
        if (Files.isDirectory(file)) {
            throw new CommandException("file-error", file + ": a directory, not a file. Name one file to upload");
        }
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] content = stream.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new CommandException(
                        "file-too-large", file + ": a file may have 32 MiB at most. Upload a smaller one");
            }
            return content;
        }
    }
}
