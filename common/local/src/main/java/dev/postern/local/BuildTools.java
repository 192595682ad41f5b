package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.builder.BuildSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the programs that {@code ./postern} provides for building Assistants. */
public final class BuildTools {
    static final String NODE = "postern.sandbox.node";

    private static final String UV = BuildSettings.PREFIX + "uv";

    private BuildTools() {}

    /** What {@code uv --version} says, for the uv that the home's builds use. */
    public static String describeUv(Home home) throws IOException {
        String uv = OperatorSettings.read(home.settings()).getOrDefault(UV, program("uv"));
        try {
            Process process = new ProcessBuilder(uv, "--version")
                    .redirectErrorStream(true)
                    .start();
            return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException notInstalled) {
            return "not found; only Assistants with dependencies need it, and `./postern up` installs it";
        }
    }

    /** The settings that hold unless the operator says otherwise. */
    static Map<String, String> defaults(List<Path> pythons) {
        Map<String, String> settings = new HashMap<>(Map.of(
                UV, program("uv"), BuildSettings.PREFIX + "npm", provided("npm").toString()));
        pythons.stream().findFirst().ifPresent(python -> settings.put(UV + "-python", python.toString()));
        return settings;
    }

    /** The checkout's own copy, or else the name to find on the PATH. */
    static String program(String name) {
        Path provided = provided(name);
        return Files.isExecutable(provided) ? provided.toString() : name;
    }

    /** Where {@code ./postern} puts a program, which for Node.js may be after a Space has started. */
    static Path provided(String name) {
        return Installation.current().tools().resolve("bin").resolve(name);
    }
}
