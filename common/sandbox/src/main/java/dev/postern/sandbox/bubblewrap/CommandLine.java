package dev.postern.sandbox.bubblewrap;

import static java.util.Collections.addAll;

import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.sandbox.seccomp.Architecture;
import dev.postern.sandbox.seccomp.SeccompFilter;
import dev.postern.spec.artifact.Layout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Everything that a sandboxed process is given, as arguments of bubblewrap. */
final class CommandLine {
    private static final String USER = "10001";

    private static final String ENTER = Resources.text(CommandLine.class, "enter.py");

    private static final String TEMPLATE = Resources.text(CommandLine.class, "template.py");

    private final Path bubblewrap;
    private final Architecture architecture;
    private final Path attemptFilter;
    private final Path templateFilter;
    private final Path loopbackFilter;
    private final SandboxLimits limits;
    private final boolean dropsPrivileges;

    /** Writes the seccomp filters to {@code directory}. */
    CommandLine(Path bubblewrap, Architecture architecture, Path directory, SandboxLimits limits) throws IOException {
        this.bubblewrap = bubblewrap;
        this.architecture = architecture;
        this.attemptFilter = Files.write(directory.resolve("attempt.bpf"), SeccompFilter.compile(architecture));
        this.templateFilter =
                Files.write(directory.resolve("template.bpf"), SeccompFilter.compileForTemplate(architecture));
        this.loopbackFilter =
                Files.write(directory.resolve("loopback.bpf"), SeccompFilter.compileForLoopback(architecture));
        this.limits = limits;
        this.dropsPrivileges = PrivilegeDrop.isNeeded();
    }

    ProcessBuilder of(WorkloadSpec spec, PythonRuntime python, Path root, List<String> command) throws IOException {
        return of(spec, python, root, attemptFilter, List.of(), command);
    }

    /** The same sandbox, with the command behind the artifact's relay. {@code runtime} has Node.js among its mounts if that is needed. */
    ProcessBuilder ofRelayed(WorkloadSpec spec, PythonRuntime runtime, Path root, List<String> command)
            throws IOException {
        // The capability counts only in the sandbox's own network namespace, where the relay takes ports 53 and 443.
        return of(
                spec,
                runtime,
                root,
                loopbackFilter,
                List.of("--cap-add", "CAP_NET_BIND_SERVICE"),
                Stream.concat(Stream.of(Sandbox.PYTHON, "-IBSu", "/" + Layout.RELAY), command.stream())
                        .toList());
    }

    /** The same sandbox, but for what template.py needs to confine its children. */
    ProcessBuilder ofTemplate(WorkloadSpec spec, PythonRuntime python, Path root) throws IOException {
        List<String> command = new ArrayList<>(List.of(Sandbox.PYTHON, "-IBu", "-c", TEMPLATE, "/" + Layout.TEMPLATE));
        command.add("/" + Layout.LAUNCHER);
        command.add(HexFormat.of().formatHex(SeccompFilter.compileLockdown(architecture)));
        IntStream.of(architecture.cloneCall, architecture.seccompCall, limits.tmpMib(), limits.processes())
                .forEach(number -> command.add(Integer.toString(number)));
        return nesting(spec, python, root, command);
    }

    /** A template's sandbox, with probe_nesting.py in it. */
    ProcessBuilder ofNestingProbe(WorkloadSpec spec, PythonRuntime python, Path root) throws IOException {
        String script = Resources.text(CommandLine.class, "probe_nesting.py");
        return nesting(
                spec,
                python,
                root,
                List.of(Sandbox.PYTHON, "-IS", "-c", script, Integer.toString(architecture.cloneCall)));
    }

    private ProcessBuilder nesting(WorkloadSpec spec, PythonRuntime python, Path root, List<String> command)
            throws IOException {
        return of(spec, python, root, templateFilter, List.of("--as-pid-1", "--bind", "/proc", "/tmp/proc"), command);
    }

    private ProcessBuilder of(
            WorkloadSpec spec,
            PythonRuntime python,
            Path root,
            Path seccompFilter,
            List<String> options,
            List<String> command)
            throws IOException {
        PrivilegeDrop drop = new PrivilegeDrop(dropsPrivileges);
        List<String> line = new ArrayList<>(List.of(drop.reach(bubblewrap)));
        // Not --disable-userns, which writes to /proc/sys and so fails in a container. The filter forbids nesting.
        addAll(line, "--unshare-all", "--unshare-user", "--uid", USER, "--gid", USER, "--hostname", "assistant");
        addAll(line, "--cap-drop", "ALL", "--seccomp", "3", "--new-session", "--die-with-parent");

        addAll(line, "--size", Long.toString((long) limits.tmpMib() << 20), "--tmpfs", "/tmp", "--chdir", "/tmp");
        line.addAll(options);
        // No /dev/zero: mapping it would give the shared memory that the filter refuses.
        for (String device : List.of("/dev/null", "/dev/random", "/dev/urandom")) {
            addAll(line, "--dev-bind", device, device);
        }
        for (Map.Entry<String, Path> mount : python.mounts().entrySet()) {
            addAll(line, "--ro-bind", drop.reach(mount.getValue()), mount.getKey());
        }
        python.hidden().forEach(directory -> addAll(line, "--tmpfs", directory, "--remount-ro", directory));
        for (String alias : List.of("/lib", "/lib64", "/usr/lib64")) {
            addAll(line, "--symlink", "/usr/lib", alias);
        }
        for (String directory : UnpackedArtifact.MOUNTED) {
            addAll(line, "--ro-bind", drop.reach(root.resolve(directory)), "/" + directory);
        }
        addAll(line, "--remount-ro", "/");

        addAll(line, "--clearenv", "--setenv", "SHIMPZ_ASSISTANT_ID", spec.assistantId());
        spec.team().ifPresent(team -> addAll(line, "--setenv", "SHIMPZ_TEAM_ID", team.value()));
        addAll(line, "--setenv", "PYTHONDONTWRITEBYTECODE", "1", "--setenv", "PYTHONUNBUFFERED", "1");

        addAll(line, "--", Sandbox.PYTHON, "-I", "-S", "-c", ENTER);
        addAll(
                line,
                "" + limits.memoryMib(),
                "" + limits.processes(),
                "" + limits.openFiles(),
                "" + (seccompFilter.equals(loopbackFilter) ? SandboxLimits.RESERVED_MIB : 0));
        line.addAll(command);

        // bubblewrap takes its filter from a descriptor, and Java can pass only the first three.
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "exec \"$@\" 3<\"$0\"", seccompFilter.toString());
        builder.command().addAll(drop.wrap(line));
        // bubblewrap stays inside as process 1, with whatever environment it was started with.
        builder.environment().clear();
        return builder.directory(new File("/"));
    }

    /** Finds a program as a shell would. */
    static Path locate(Path program) throws IOException {
        String path = program.getParent() == null ? System.getenv().getOrDefault("PATH", "") + ":/usr/bin" : ".";
        return Arrays.stream(path.split(":", -1))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory).resolve(program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> Remedy.missing(program))
                .toRealPath();
    }
}
