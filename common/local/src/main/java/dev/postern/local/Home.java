package dev.postern.local;

import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Where a local Space keeps its state. Only the owner can enter the directory. */
public record Home(Path directory) {
    static final String LOG_SUFFIX = ".log";
    static final String AUDIT_SUFFIX = ".audit.jsonl";

    public Home {
        directory = directory.toAbsolutePath().normalize();
    }

    /** Creates the directory or accepts an existing home, and refuses to take over a directory with other content. */
    public void claim() throws IOException {
        PrivateFiles.directory(directory);
        List<Path> harmless = List.of(settings(), translations(), directory.resolve("lost+found"));
        if (!Files.isDirectory(logs()) && !harmless.containsAll(PrivateFiles.list(directory))) {
            throw new SpaceException(
                    directory + " holds files that are not a Space's. Point POSTERN_HOME at a new or empty directory");
        }
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        PrivateFiles.directory(logs());
    }

    /** The operator's own settings, the only file here that is meant to be edited. */
    public Path settings() {
        return directory.resolve("postern.properties");
    }

    public Secret operatorToken() {
        return read(operatorTokenFile());
    }

    /** The bearer that a service presents to its peers. */
    public Secret token(Service service) {
        return read(tokenFile(service));
    }

    public Path log(String name) {
        return logs().resolve(name + LOG_SUFFIX);
    }

    public Path audit(String name) {
        return logs().resolve(name + AUDIT_SUFFIX);
    }

    public Path keysFile(Service service) {
        return secrets().resolve(service.id() + ".keys.json");
    }

    public Path operatorTokenFile() {
        return secrets().resolve("operator.token");
    }

    public Path tokenFile(Service service) {
        return secrets().resolve(service.id() + ".token");
    }

    public Path passwordFile(Service service) {
        return passwordFile(service.role());
    }

    public Path passwordFile(String role) {
        return secrets().resolve(role + ".password");
    }

    /** A model's translations for builds outside the Space. */
    Path translations() {
        return directory.resolve("translations");
    }

    public Path database() {
        return directory.resolve("postgresql");
    }

    /** The working directory of one process of a service. All of it can be made again. */
    Path instance(String name) {
        return directory.resolve("services").resolve(name);
    }

    Path lock() {
        return directory.resolve("space.lock");
    }

    Path runRecord() {
        return directory.resolve("space.json");
    }

    static Secret read(Path file) {
        try {
            return new Secret(Files.readString(file).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path secrets() {
        return directory.resolve("secrets");
    }

    Path logs() {
        return directory.resolve("logs");
    }
}
