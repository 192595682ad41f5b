package dev.postern.builder;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles an artifact's Python files in the sandbox, so that no attempt has to. */
final class Bytecode {
    /** A few seconds of compiling. What is left over is compiled whenever it is imported. */
    private static final int MAX_SOURCE_BYTES = 8 << 20;

    private static final int MAX_OUTPUT_BYTES = 8 * MAX_SOURCE_BYTES;
    private static final Duration DEADLINE = Duration.ofSeconds(60);
    private static final List<String> COMMAND = List.of(
            Sandbox.PYTHON, "-IBS", "-c", Resources.text(Bytecode.class, "compile_sources.py"), "/" + Layout.PROJECT);

    private final Sandbox sandbox;
    private final Map<String, Map<String, byte[]>> sdks = new ConcurrentHashMap<>();

    Bytecode(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** The files with the bytecode of our own SDK, if they have that SDK. It is compiled once for each Python. */
    Map<String, byte[]> addSdksTo(Map<String, byte[]> files, String python) {
        return withinBound(files, ofSdk(files, python));
    }

    /** The files with all their bytecode. The project's own comes before that of its dependencies. */
    Map<String, byte[]> addTo(Map<String, byte[]> files, String python) {
        Map<String, byte[]> compiled = new HashMap<>(ofSdk(files, python));
        NavigableMap<String, byte[]> sorted = new TreeMap<>(files);
        Map<String, byte[]> sources = new HashMap<>();
        long bytes = 0;
        for (Map.Entry<String, byte[]> file : sorted.entrySet()) {
            String cached = cached(file.getKey(), python);
            if (file.getKey().endsWith(".py") && !compiled.containsKey(cached) && isFree(cached, sorted)) {
                bytes += file.getValue().length;
                if (bytes <= MAX_SOURCE_BYTES) {
                    sources.put(file.getKey(), file.getValue());
                }
            }
        }
        compiled.putAll(compile(sources, python));
        return withinBound(files, compiled);
    }

    private Map<String, byte[]> ofSdk(Map<String, byte[]> files, String python) {
        return files.containsKey(Sdk.OWN_FILE)
                ? sdks.computeIfAbsent(python, version -> compile(ArtifactBuilder.root(Map.of(), Sdk.files()), version))
                : Map.of();
    }

    Map<String, byte[]> compile(Map<String, byte[]> sources, String python) {
        Map<String, byte[]> compiled = new HashMap<>();
        try (Workload workload =
                sandbox.prepare(WorkloadSpec.forBuild("bytecode", python, RootArchive.write(sources)))) {
            byte[] output = new Bridge(workload, new BridgeErrors(List.of()), DEADLINE).run(COMMAND, MAX_OUTPUT_BYTES);
            new String(output, US_ASCII).lines().forEach(line -> {
                int space = line.lastIndexOf(' ');
                String path = line.substring(0, space);
                if (sources.containsKey(path)) {
                    compiled.put(cached(path, python), Base64.getDecoder().decode(line.substring(space + 1)));
                }
            });
        }
        return compiled;
    }

    /** Bytecode only saves time, so it is left out where there is no room for it. */
    private static Map<String, byte[]> withinBound(Map<String, byte[]> files, Map<String, byte[]> compiled) {
        Map<String, byte[]> all = new HashMap<>(files);
        all.putAll(compiled);
        return RootArchive.size(all) > Artifact.MAX_BYTES ? files : all;
    }

    /** Whether neither a file stands where the path needs its directory, nor a directory in its own place. */
    private static boolean isFree(String path, NavigableMap<String, byte[]> files) {
        return !files.containsKey(path.substring(0, Math.max(0, path.lastIndexOf('/'))))
                && files.subMap(path + "/", path + "0").isEmpty();
    }

    private static String cached(String source, String python) {
        return source.replaceFirst("([^/]*)\\.py$", "__pycache__/$1.cpython-" + python.replace(".", "") + ".pyc");
    }
}
