package dev.postern.builder.dependency;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs {@code uv pip} for one build. It gets no configuration file and none of our environment but the PATH, takes only
 * wheels and compiles nothing, so no code of a package runs. All its runs share one deadline and one disk allowance.
 *
 * @see <a href="https://docs.astral.sh/uv/reference/cli/">uv's options</a>
 */
final class Uv {

    private final UvSettings settings;
    private final PackageManager runs;
    private final List<String> target;

    Uv(UvSettings settings, Scratch scratch, String python, String platform) {
        this.settings = settings;
        this.runs = new PackageManager(
                scratch,
                "this Assistant has dependencies, and uv did not start; `./postern up` installs it, or name it in postern.builds.uv");
        // Naming the oldest C library that the sandbox supports makes every machine pick the same wheel.
        String wheels = (platform.equals("linux/arm64") ? "aarch64" : "x86_64") + "-manylinux_2_34";
        this.target = List.of("--python-version", python, "--python-platform", wheels);
    }

    /** Returns uv's complaint if it failed. Files are named relative to the scratch directory. */
    Optional<UvFailure> pip(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(settings.program(), "pip"));
        command.addAll(List.of(arguments));
        command.addAll(target);
        // Or uv would start the interpreter of any .venv that it found in a directory above.
        command.add("--system");
        command.addAll(List.of("--only-binary", ":all:", "--no-config", "--no-sources", "--no-python-downloads"));
        command.addAll(List.of("--python", settings.python(), "--cache-dir", "cache", "--system-certs", "--quiet"));
        Map<String, String> environment = new HashMap<>(Map.of("UV_NO_INSTALLER_METADATA", "1", "UV_NO_WRAP", "1"));
        // Not arguments, which every user of the host can read.
        settings.index().ifPresent(index -> environment.put("UV_DEFAULT_INDEX", index.reveal()));
        settings.proxy().ifPresent(proxy -> environment.put("ALL_PROXY", proxy.reveal()));
        settings.caFile()
                .ifPresent(file ->
                        environment.put("SSL_CERT_FILE", file.toAbsolutePath().toString()));
        return runs.run(command, environment).map(UvFailure::new);
    }
}
