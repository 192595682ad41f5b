package dev.postern.sandbox.bubblewrap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of one host interpreter, laid out under {@code /usr} wherever they really are. Python finds its standard
 * library beside its executable, and the loader searches {@code /usr/lib} without needing {@code /proc} or a cache.
 * No path in the sandbox follows from where the host keeps a file, so none can land in {@code /tmp} or the artifact.
 *
 * @param mounts host files by their path in the sandbox
 * @param hidden directories in the sandbox that hold the host's third-party packages
 */
record PythonRuntime(String version, Map<String, Path> mounts, List<String> hidden) {
    private static final int OLDEST_MINOR = 11;
    private static final String ZONEINFO = "/usr/share/zoneinfo";

    /** @param directory takes any file that stands in for one of the interpreter's own */
    static PythonRuntime inspect(Path interpreter, Path directory) {
        String script = Resources.text(PythonRuntime.class, "describe_runtime.py");
        String description = HostCommand.output(interpreter.toString(), "-I", "-S", "-c", script)
                .orElseThrow(() -> unusable(interpreter));
        try {
            Members python =
                    Members.of(StrictJson.parse(description), "minor", "executable", "stdlib", "libraries", "zoneinfo");
            String version = "3." + python.integer("minor", OLDEST_MINOR, 99);
            Path stdlib = Path.of(python.text("stdlib"));
            String stdlibInside = "/usr/lib/" + stdlib.getFileName();

            Map<String, Path> mounts = new TreeMap<>();
            mounts.put(Sandbox.PYTHON, Path.of(python.text("executable")));
            mounts.put(stdlibInside, stdlib);
            for (Map.Entry<String, JsonNode> library :
                    python.object("libraries").properties()) {
                mounts.put(
                        "/usr/lib/" + library.getKey(),
                        Path.of(library.getValue().asText()));
            }
            if (python.has("zoneinfo")) {
                Members zones = Members.of(python.object("zoneinfo"), "directory", "variables");
                mounts.put(ZONEINFO, Path.of(zones.text("directory")).toRealPath());
                Path variables = Path.of(zones.text("variables"));
                if (!zones.text("directory").equals(ZONEINFO) && variables.startsWith(stdlib)) {
                    mounts.put(stdlibInside + "/" + stdlib.relativize(variables), withZoneinfo(variables, directory));
                }
            }
            List<String> hidden = Stream.of("site-packages", "dist-packages")
                    .filter(name -> Files.isDirectory(stdlib.resolve(name)))
                    .map(name -> stdlibInside + "/" + name)
                    .toList();
            return new PythonRuntime(version, mounts, hidden);
        } catch (MalformedJsonException | IOException e) {
            throw unusable(interpreter);
        }
    }

    /**
     * A copy of the interpreter's build variables, in which {@code TZPATH} names the sandbox's time zones. Unlike
     * {@code PYTHONTZPATH}, this leaves an Action's environment as specified.
     */
    private static Path withZoneinfo(Path variables, Path directory) throws IOException {
        String source = Files.readString(variables) + "\nbuild_time_vars['TZPATH'] = '" + ZONEINFO + "'\n";
        try {
            Path copy = Files.writeString(Files.createTempFile(directory, "sysconfigdata-", ".py"), source);
            return Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("r--r--r--"));
        } catch (IOException e) {
            throw Remedy.unwritable(directory, e);
        }
    }

    private static SandboxUnavailableException unusable(Path interpreter) {
        return new SandboxUnavailableException(interpreter + " is not a working Python 3." + OLDEST_MINOR
                + " or newer; install one (apt-get install python3), or name another in postern.sandbox.pythons");
    }
}
