package dev.postern.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** Unpacks the PostgreSQL build that comes as a Maven dependency of this module. */
final class PostgresBinaries {
    /** Names the unpacked copy, so it changes together with the dependency's version. */
    private static final String DIRECTORY = "postgresql-18.7.0";

    private PostgresBinaries() {}

    /** Returns the directory of {@code initdb}, {@code pg_ctl} and {@code postgres}. */
    static Path unpackInto(Path tools) throws IOException {
        Path target = tools.resolve(DIRECTORY);
        if (!Files.isDirectory(target)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(tools), "unpacking");
            try {
                unpack(draft);
                Files.move(draft, target, ATOMIC_MOVE);
            } catch (FileSystemException e) {
                // Another Space of this checkout may have been quicker.
                if (!Files.isDirectory(target)) {
                    throw e;
                }
            } finally {
                PrivateFiles.delete(draft);
            }
        }
        return target.resolve("bin");
    }

    private static void unpack(Path directory) throws IOException {
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        InputStream packed = PostgresBinaries.class.getResourceAsStream("/postgres-linux-" + processor + ".txz");
        if (packed == null) {
            throw new SpaceException("this build has no PostgreSQL for this processor. Build it on this machine");
        }
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = entry.resolveIn(directory);
                Files.createDirectories(entry.isDirectory() ? path : path.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, path);
                    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
                }
            }
        }
    }
}
