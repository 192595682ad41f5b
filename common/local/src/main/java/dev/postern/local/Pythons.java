package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the interpreters in the checkout or on {@code PATH} that an Assistant can run on. */
public final class Pythons {
    static final String SETTING = "postern.sandbox.pythons";

    /** Asks the interpreter itself, which sees through version managers' shims and virtual environments. */
    private static final String WHERE =
            "import os, sys; sys.version_info >= (3, 11) and print(os.path.realpath(sys._base_executable))";

    private Pythons() {}

    /** Those that the operator's settings name, or else those found. */
    public static List<Path> chosen(Map<String, String> settings) {
        String named = settings.get(SETTING);
        return named == null
                ? find()
                : Stream.of(named.split(",")).map(String::strip).map(Path::of).toList();
    }

    /** Newest first. Older ones stay listed, because an artifact runs on the version it was built with. */
    private static List<Path> find() {
        List<Path> found = Stream.of("python3.15", "python3.14", "python3.13", "python3.12", "python3.11", "python3")
                .flatMap(name -> locate(BuildTools.program(name)).stream())
                .distinct()
                .toList();
        if (found.isEmpty()) {
            throw new SpaceException("Python 3.11 or newer is not on PATH. Install it; `./postern doctor` says how");
        }
        return found;
    }

    private static Optional<Path> locate(String name) {
        try {
            Process python = new ProcessBuilder(name, "-I", "-S", "-c", WHERE)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String answer = new String(python.getInputStream().readAllBytes(), UTF_8).strip();
            return answer.startsWith("/") ? Optional.of(Path.of(answer)) : Optional.empty();
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }
}
