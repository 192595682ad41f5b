package dev.postern.cli.trial;

import dev.postern.api.FileView;
import dev.postern.cli.CommandException;
import dev.postern.spec.value.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The file that an author gives to an Action's {@code File} parameter. */
final class InputFile {
    private static final int MAX_BYTES = 8 << 20;

    private final String name;
    private final byte[] content;

    private InputFile(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    static InputFile read(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] content = stream.readNBytes(MAX_BYTES + 1);
            if (content.length == 0 || content.length > MAX_BYTES) {
                throw new CommandException("input-invalid", file + ": a file input holds from 1 byte to 8 MiB");
            }
            return new InputFile(String.valueOf(file.getFileName()), content);
        }
    }

    String id() {
        return Digest.of(content).hex().substring(0, 32);
    }

    byte[] content() {
        return content;
    }

    FileView view() {
        String type =
                Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(name), "application/octet-stream");
        return new FileView(
                id(), name, type, (long) content.length, Digest.of(content).hex());
    }
}
