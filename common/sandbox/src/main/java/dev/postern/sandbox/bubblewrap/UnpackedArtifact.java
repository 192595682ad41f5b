package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.PackageArchive;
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
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A verified archive on disk. Any write, rename or new entry moves an inode's change time, which no program can set
 * back, so comparing those shows a change without reading a file. While the kernel reports none, not even that is needed.
 */
final class UnpackedArtifact {
    /** The directories that a sandbox sees. They exist even if the archive has nothing in them. */
    static final List<String> MOUNTED = List.of(Layout.PROJECT, Layout.PROGRAMS);

    private final Path root;
    private long bytes;
    private Optional<ChangeWatcher.Watch> watch = Optional.empty();
    private final Map<Path, Object> fingerprints = new HashMap<>();

    private UnpackedArtifact(Path root, long bytes) {
        this.root = root;
        this.bytes = bytes;
    }

    static UnpackedArtifact unpack(
            byte[] archive, Digest expected, Path parent, Function<List<Path>, Optional<ChangeWatcher.Watch>> watcher)
            throws IOException {
        List<Ustar.Entry> entries = RootArchive.read(archive, expected);
        UnpackedArtifact unpacked =
                new UnpackedArtifact(Files.createTempDirectory(parent, "artifact-"), archive.length);
        try {
            unpacked.write(entries);
            unpacked.remember(watcher);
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

    boolean has(String path) {
        return fingerprints.containsKey(root.resolve(path));
    }

    boolean isIntact() {
        try {
            // No event tells that the root itself was moved.
            if (watch.filter(ChangeWatcher.Watch::isUntouched).isPresent()) {
                return fingerprint(root).equals(fingerprints.get(root));
            }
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
        watch.ifPresent(ChangeWatcher.Watch::close);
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
            } else if (entry.path().equals(PackageArchive.PATH)) {
                PackageArchive.read(entry.content(), this::writePackaged);
            } else {
                setMode(
                        Files.write(path, entry.content(), CREATE_NEW),
                        (entry.mode() & 1) == 0 ? "r--r--r--" : "r-xr-xr-x");
            }
        }
    }

    private void remember(Function<List<Path>, Optional<ChangeWatcher.Watch>> watcher) throws IOException {
        List<Path> paths;
        try (Stream<Path> tree = Files.walk(root)) {
            paths = tree.toList();
        }
        List<Path> directories = paths.stream().filter(Files::isDirectory).toList();
        for (Path directory : directories) {
            setMode(directory, "rwxr-xr-x");
        }
        watch = watcher.apply(directories);
        for (Path path : paths) {
            fingerprints.put(path, fingerprint(path));
        }
    }

    /** A package may bring a program of its own, such as one that is written in Go. */
    private void writePackaged(String name, byte[] content) throws IOException {
        Path path = root.resolve(name).normalize();
        if (!path.startsWith(root.resolve(Layout.PACKAGES))) {
            throw new InvalidValueException("a package holds only files below its root");
        }
        Files.createDirectories(path.getParent());
        boolean program = new String(content, 0, Math.min(4, content.length), ISO_8859_1).matches("(?s)\\x7fELF|#!.*");
        setMode(Files.write(path, content, CREATE_NEW), program ? "r-xr-xr-x" : "r--r--r--");
        bytes += content.length;
    }

    /** Whatever the umask, the sandbox's user must be able to read. The parent keeps everyone else out. */
    private static void setMode(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static Object fingerprint(Path path) throws IOException {
        return Files.readAttributes(path, "unix:ino,ctime,size,mode", NOFOLLOW_LINKS);
    }
}
