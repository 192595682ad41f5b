package dev.postern.sandbox.bubblewrap;

import dev.postern.sandbox.SandboxUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The files of the host's Node.js, laid out under {@code /opt/node}. It is looked for only when an artifact needs it. */
final class NodeRuntime {
    private static final Pattern LIBRARY = Pattern.compile("(?m)^\\t(\\S+) => (/.+) \\(0x[0-9a-f]+\\)$");

    private static final Path SHARED_MODULES = Path.of("/usr/share/nodejs");

    private final Optional<Path> preferred;
    private Map<String, Path> mounts = Map.of();

    /** Unless {@code preferred} exists, it is the {@code node} on the PATH. */
    NodeRuntime(Optional<Path> preferred) {
        this.preferred = preferred;
    }

    synchronized PythonRuntime beside(PythonRuntime python) throws IOException {
        if (mounts.isEmpty()) {
            mounts = inspect();
        }
        Map<String, Path> both = new TreeMap<>(python.mounts());
        both.putAll(mounts);
        return new PythonRuntime(python.version(), both, python.hidden());
    }

    private Map<String, Path> inspect() throws IOException {
        String program = HostCommand.output(
                        preferred.filter(Files::exists).map(Path::toString).orElse("node"), "-p", "process.execPath")
                .map(String::strip)
                .orElseThrow(
                        () -> new SandboxUnavailableException(
                                "this Assistant needs Node.js 18 or newer; `./postern assistant wrap` installs it, or name one in postern.sandbox.node"));
        Map<String, Path> found =
                new HashMap<>(Map.of("/opt/node/bin/node", Path.of(program).toRealPath()));
        for (MatchResult library : LIBRARY.matcher(HostCommand.output("env", "LD_TRACE_LOADED_OBJECTS=1", program)
                        .orElse(""))
                .results()
                .toList()) {
            found.put(
                    "/opt/node/lib/" + library.group(1),
                    Path.of(library.group(2)).toRealPath());
        }
        // Debian's and Ubuntu's builds load some of their own modules from here.
        if (Files.isDirectory(SHARED_MODULES)) {
            found.put(SHARED_MODULES.toString(), SHARED_MODULES);
        }
        return found;
    }
}
