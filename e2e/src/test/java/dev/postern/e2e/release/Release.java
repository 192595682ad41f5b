package dev.postern.e2e.release;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.postern.e2e.harness.Space;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The files that one release left for later ones. Its keys and tokens are those of a throwaway Space. */
record Release(String version) {
    private static final Path ALL = Installation.current().root().resolve("e2e/src/test/resources/releases");
    private static final List<Service> WITH_KEYS = List.of(CONTROLLER, CREDENTIAL);

    static List<Release> all() throws IOException {
        try (Stream<Path> directories = Files.list(ALL)) {
            return directories
                    .map(directory -> new Release(directory.getFileName().toString()))
                    .toList();
        }
    }

    /** Refuses a release that has its files already. */
    void save(Space space, String dump, Remembered remembered) throws IOException {
        Files.createDirectories(ALL);
        Files.createDirectory(ALL.resolve(version));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file("database.sql.gz")))) {
            out.write(dump.getBytes(UTF_8));
        }
        for (Service service : WITH_KEYS) {
            Files.copy(space.home().keysFile(service), keys(service));
        }
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(file("remembered.json").toFile(), remembered);
        Files.write(file("surface.txt"), Surface.current());
    }

    /** Replaces the database and the keys of a Space whose services have not started. */
    void restore(Space space) throws IOException, SQLException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file("database.sql.gz")))) {
            String dump = new String(in.readAllBytes(), UTF_8);
            try (Connection database = space.database();
                    Statement statement = database.createStatement()) {
                statement.execute(
                        "drop schema postern_controller, postern_contract, postern_credential cascade;" + dump);
            }
        }
        for (Service service : WITH_KEYS) {
            Files.copy(keys(service), space.home().keysFile(service), REPLACE_EXISTING);
        }
    }

    Remembered remembered() throws IOException {
        return new ObjectMapper().readValue(file("remembered.json").toFile(), Remembered.class);
    }

    List<String> surface() throws IOException {
        return Files.readAllLines(file("surface.txt"));
    }

    private Path keys(Service service) {
        return file(service.id() + ".keys.json");
    }

    private Path file(String name) {
        return ALL.resolve(version).resolve(name);
    }
}
