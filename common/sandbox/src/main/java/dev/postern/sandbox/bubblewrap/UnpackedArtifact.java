package dev.postern.sandbox.bubblewrap;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.source.Ustar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A verified archive on disk. Any write, rename or new entry moves an inode's change time, which no program can set
 * back, so comparing those shows a change without reading a file.
 */
final class UnpackedArtifact {
    /** The directories that a sandbox sees. They exist even if the archive has nothing in them. */
    static final List<String> MOUNTED = List.of(Layout.PROJECT, Layout.PROGRAMS);

    private final Path root;
    private final long bytes;
    private final Map<Path, Object> fingerprints = new HashMap<>();

    private UnpackedArtifact(Path root, long bytes) {
        this.root = root;
        this.bytes = bytes;
    }

    static UnpackedArtifact unpack(byte[] archive, Digest expected, Path parent) throws IOException {
        List<Ustar.Entry> entries = RootArchive.read(archive, expected);
        UnpackedArtifact unpacked =
                new UnpackedArtifact(Files.createTempDirectory(parent, "artifact-"), archive.length);
        try {
            unpacked.write(entries);
            if (unpacked.isMountedNoexec()
                    && entries.stream().anyMatch(entry -> entry.path().endsWith(".so"))) {
                throw Remedy.noexec(parent);
            }
            return unpacked;
        } catch (IOException | RuntimeException e) {
            unpacked.delete();
            throw e;
        }
    }

    Path root() {
        return root;
    }

    long bytes() {
        return bytes;
    }

    boolean hasTemplate() {
        return fingerprints.containsKey(root.resolve(Layout.TEMPLATE));
    }

    boolean isIntact() {
        try {
            for (Map.Entry<Path, Object> known : fingerprints.entrySet()) {
                if (!fingerprint(known.getKey()).equals(known.getValue())) {
                    return false;
                }
            }
            return true;
        } catch (IOException removed) {
            return false;
        }
    }

    void delete() {
        WorkDirectory.delete(root);
    }

    /** The launcher's mode lets everyone execute it, so only the mount can forbid that. */
    private boolean isMountedNoexec() {
        Path launcher = root.resolve(Layout.LAUNCHER);
        return Files.exists(launcher) && !Files.isExecutable(launcher);
    }

    private void write(List<Ustar.Entry> entries) throws IOException {
        for (String directory : MOUNTED) {
            Files.createDirectories(root.resolve(directory));
        }
        for (Ustar.Entry entry : entries) {
            Path path = root.resolve(entry.path()).normalize();
            if (!path.startsWith(root) || (entry.type() != Ustar.FILE && entry.type() != Ustar.DIRECTORY)) {
                throw new InvalidValueException("an artifact holds only files and directories below its root");
            }
            if (entry.type() == Ustar.DIRECTORY) {
                Files.createDirectories(path);
            } else {
                setMode(
                        Files.write(path, entry.content(), CREATE_NEW),
                        (entry.mode() & 1) == 0 ? "r--r--r--" : "r-xr-xr-x");
            }
        }
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                if (Files.isDirectory(path)) {
                    setMode(path, "rwxr-xr-x");
                }
                fingerprints.put(path, fingerprint(path));
            }
        }
    }

    /** Whatever the umask, the sandbox's user must be able to read. The parent keeps everyone else out. */
    private static void setMode(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static Object fingerprint(Path path) throws IOException {
        return Files.readAttributes(path, "unix:ino,ctime,size,mode", NOFOLLOW_LINKS);
    }
}
