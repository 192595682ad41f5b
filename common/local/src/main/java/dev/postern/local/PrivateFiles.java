package dev.postern.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** Files that only their owner can open, from the moment they exist. */
public final class PrivateFiles {
    private PrivateFiles() {}

    public static Path directory(Path directory) throws IOException {
        return Files.createDirectories(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** Replaces the file in one step, so that a crash leaves the old content or the new. */
    public static Path write(Path file, byte[] content) throws IOException {
        Path parent = directory(file.resolveSibling(".").normalize());
        Path draft = Files.createTempFile(parent, ".draft", "");
        try {
            Files.write(draft, content, WRITE, SYNC);
            Files.move(draft, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        // Until its directory is synced, a power cut can undo the rename, and so lose a key that is already in use.
        try (FileChannel entries = FileChannel.open(parent)) {
            entries.force(true);
        }
        return file;
    }

    /** Makes sure that the file exists, keeping any content. */
    public static Path touch(Path file) throws IOException {
        return Files.exists(file) ? file : write(file, new byte[0]);
    }

    /** Removes a tree, read-only directories included, without following links. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            for (Path entry : list(path)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    public static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        }
    }
}
