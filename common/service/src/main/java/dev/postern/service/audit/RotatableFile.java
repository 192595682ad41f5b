package dev.postern.service.audit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/**
 * Appends to whichever file has a path at the time of each write. So the file can be rotated by renaming it: a write
 * goes whole to the old file or to the new one. Not thread-safe.
 */
final class RotatableFile extends OutputStream {
    private final Path path;
    private Optional<Object> opened;
    private OutputStream file;

    RotatableFile(Path path) throws IOException {
        this.path = path;
        this.opened = identity(path);
        this.file = new FileOutputStream(path.toFile(), true);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        // Read before opening: if a rotation comes between the two, the next write merely opens the file again.
        Optional<Object> current = identity(path);
        if (current.isEmpty() || !current.equals(opened)) {
            OutputStream previous = file;
            file = new FileOutputStream(path.toFile(), true);
            opened = current;
            previous.close();
        }
        file.write(bytes, offset, length);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static Optional<Object> identity(Path path) throws IOException {
        try {
            return Optional.ofNullable(
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey());
        } catch (NoSuchFileException renamed) {
            return Optional.empty();
        }
    }
}
