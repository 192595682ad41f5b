package dev.postern.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.local.Installation;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A running {@code services/notes.py}: a Service that shares no code with Postern, and misbehaves on request. */
public record NotesService(Process process, URI url, Path directory) implements AutoCloseable {
    public static NotesService start(Path directory) throws IOException {
        Files.writeString(directory.resolve("token"), Secret.randomToken().reveal());
        Path script = Installation.current().root().resolve("e2e/src/test/resources/services/notes.py");
        Process process = new ProcessBuilder("python3", script.toString(), directory.toString())
                .redirectError(directory.resolve("errors").toFile())
                .start();
        String port = process.inputReader(UTF_8).readLine();
        if (port == null) {
            throw new AssertionError("notes.py did not start: " + Files.readString(directory.resolve("errors")));
        }
        NotesService service = new NotesService(process, URI.create("http://127.0.0.1:" + port), directory);
        service.behave("");
        return service;
    }

    /** The settings that list it in a controller. */
    public Map<String, String> listing() {
        return Map.of(
                "postern.controller.services.notes.url",
                url.toString(),
                "postern.controller.services.notes.token-file",
                directory.resolve("token").toString());
    }

    /** Sets the fault, or none for an empty one, and forgets the requests so far. */
    public void behave(String fault) throws IOException {
        Files.writeString(directory.resolve("fault"), fault);
        Files.writeString(directory.resolve("requests"), "");
    }

    /** A line for each request: method, path, headers and body. */
    public List<String> requests() throws IOException {
        return Files.readAllLines(directory.resolve("requests"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
