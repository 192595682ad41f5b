package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.sandbox.seccomp.Architecture;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Confines each process with <a href="https://github.com/containers/bubblewrap">bubblewrap</a> on this machine: new
 * namespaces, a seccomp allowlist and resource limits. Nothing it starts outlives the service.
 */
public final class BubblewrapSandbox implements Sandbox {
    private static final int MAX_CACHED_ARTIFACTS = 256;
    private static final long MAX_CACHED_BYTES = 2L << 30;
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(30);

    private final Architecture architecture = Architecture.ofThisMachine();
    private final Map<String, PythonRuntime> pythons = new LinkedHashMap<>();
    private final Path directory;
    private final CommandLine commandLine;
    private final Optional<ChangeWatcher> watcher;
    private final ArtifactCache artifacts;
    private final ProcessSupervisor supervisor;
    private final TemplatePool templates;
    private final StartedAhead ahead;
    private NodeRuntime node = new NodeRuntime(Optional.empty());

    public BubblewrapSandbox(Path workDirectory, List<Path> interpreters) {
        this(workDirectory, interpreters, Path.of("bwrap"), SandboxLimits.DEFAULT, TemplateLimits.NONE);
    }

    /**
     * Inspects the interpreters, but starts no sandbox: {@link #probe} does that.
     *
     * @param workDirectory created if absent; sandboxes on one machine may share it
     * @param interpreters preferred first
     * @param bubblewrap a path, or a name to find on the PATH
     * @throws SandboxUnavailableException if a program is missing or the directory cannot be written
     */
    public BubblewrapSandbox(
            Path workDirectory, List<Path> interpreters, Path bubblewrap, SandboxLimits limits, TemplateLimits warm) {
        if (interpreters.isEmpty()) {
            throw new SandboxUnavailableException("the sandbox has no Python; name one in postern.sandbox.pythons");
        }
        try {
            Path program = CommandLine.locate(bubblewrap);
            directory = WorkDirectory.createIn(workDirectory);
            commandLine = new CommandLine(program, architecture, directory, limits);
        } catch (IOException e) {
            throw Remedy.unwritable(workDirectory, e);
        }
        try {
            interpreters.parallelStream()
                    .map(interpreter -> PythonRuntime.inspect(interpreter, directory))
                    .toList()
                    .forEach(python -> pythons.putIfAbsent(python.version(), python));
        } catch (SandboxUnavailableException e) {
            WorkDirectory.delete(directory);
            throw e;
        }
        supervisor = new ProcessSupervisor(limits.memoryMib());
        templates = new TemplatePool(warm, supervisor);
        ahead = new StartedAhead(warm.ahead().isZero() ? Duration.ZERO : warm.idle());
        supervisor.everyQuarterSecond(ahead::sweep);
        watcher = ChangeWatcher.open(directory.resolve("watcher"));
        artifacts = new ArtifactCache(directory, watcher, MAX_CACHED_ARTIFACTS, MAX_CACHED_BYTES, templates::retire);
    }

    /** Names the Node.js to use if it exists, in place of the one on the PATH. Call it before the sandbox is shared. */
    public BubblewrapSandbox withNode(Optional<Path> program) {
        node = new NodeRuntime(program);
        return this;
    }

    /** This sandbox once {@link #probe} has passed. If it fails, the sandbox is closed. */
    public Sandbox probed() {
        try {
            probe();
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void probe() {
        pythons().parallelStream().forEach(this::probe);
    }

    private void probe(String python) {
        List<String> command = List.of(PYTHON, "-I", "-S", "-c", Resources.text(BubblewrapSandbox.class, "probe.py"));
        try (Workload empty = prepare(WorkloadSpec.forBuild("probe", python, RootArchive.write(Map.of())));
                SandboxProcess process = empty.start(command)) {
            if (process.waitFor(PROBE_TIMEOUT).orElse(-1) != 0) {
                process.kill();
                throw Remedy.failed(new String(process.stderr().readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            throw new SandboxUnavailableException("the sandbox's probe could not be read: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SandboxUnavailableException("the sandbox's probe was interrupted", e);
        }
    }

    @Override
    public Optional<String> coldStartCause() {
        PythonRuntime python = pythons.values().iterator().next();
        WorkloadSpec spec = WorkloadSpec.forBuild("probe", python.version(), RootArchive.write(Map.of()));
        try {
            ArtifactCache.Lease lease = artifacts.lease(spec);
            try (SandboxProcess process = supervisor.start(
                    commandLine.ofNestingProbe(spec, python, lease.artifact().root()))) {
                return process.waitFor(PROBE_TIMEOUT).orElse(-1) == 0
                        ? Optional.empty()
                        : Optional.of(Remedy.NO_NESTING);
            } finally {
                lease.close();
            }
        } catch (IOException e) {
            throw Remedy.unwritable(directory, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SandboxUnavailableException("the sandbox's probe was interrupted", e);
        }
    }

    @Override
    public List<String> pythons() {
        return List.copyOf(pythons.keySet());
    }

    @Override
    public String platform() {
        return architecture.platform;
    }

    @Override
    public Workload prepare(WorkloadSpec spec) {
        PythonRuntime python = pythons.get(spec.python());
        if (python == null) {
            throw new SandboxUnavailableException("the artifact needs Python " + spec.python()
                    + ", and this sandbox has " + String.join(", ", pythons())
                    + "; add it to postern.sandbox.pythons, or install the Assistant again");
        }
        try {
            return new LeasedWorkload(spec, python, artifacts.lease(spec));
        } catch (IOException e) {
            throw Remedy.unwritable(directory, e);
        }
    }

    @Override
    public void retainOnly(Set<TeamId> teams) {
        ahead.retainOnly(teams);
        artifacts.retainOnly(teams);
    }

    @Override
    public void close() {
        try {
            ahead.close();
            supervisor.close();
            templates.close();
            watcher.ifPresent(ChangeWatcher::close);
        } finally {
            WorkDirectory.delete(directory);
        }
    }

    private final class LeasedWorkload implements Workload {
        private final WorkloadSpec spec;
        private final PythonRuntime python;
        private final ArtifactCache.Lease lease;

        LeasedWorkload(WorkloadSpec spec, PythonRuntime python, ArtifactCache.Lease lease) {
            this.spec = spec;
            this.python = python;
            this.lease = lease;
        }

        @Override
        public SandboxProcess start(List<String> command) {
            return start(lease.share(), command);
        }

        /** Takes over {@code held}. */
        private BubblewrapProcess start(ArtifactCache.Lease held, List<String> command) {
            try {
                UnpackedArtifact artifact = held.artifact();
                if (!artifact.isIntact()) {
                    throw new DigestMismatchException(spec.digest());
                }
                BubblewrapProcess process = supervisor.start(
                        artifact.has(Layout.RELAY_SETTINGS)
                                ? commandLine.ofRelayed(
                                        spec,
                                        artifact.has(Layout.PACKAGES + "/node_modules") ? node.beside(python) : python,
                                        artifact.root(),
                                        command)
                                : commandLine.of(spec, python, artifact.root(), command));
                process.whenEnded(held::close);
                return process;
            } catch (IOException e) {
                held.close();
                throw new SandboxUnavailableException("the sandbox did not start: " + e, e);
            } catch (RuntimeException e) {
                held.close();
                throw e;
            }
        }

        /** A child may have imported already, but it gets no input unless {@link #prepare} found the files intact. */
        @Override
        public SandboxProcess startAction(String actionId) {
            UnpackedArtifact artifact = lease.artifact();
            if (artifact.has(Layout.RELAY_SETTINGS) && spec.team().isPresent()) {
                return startRelayed(new StartedAhead.Key(spec.team().get(), artifact, Workload.launcher(actionId)));
            }
            Optional<BubblewrapProcess> forked = spec.team()
                    .filter(team -> artifact.has(Layout.TEMPLATE) && Grammar.isId(actionId))
                    .flatMap(team -> templates.start(
                            team, artifact, () -> commandLine.ofTemplate(spec, python, artifact.root()), actionId));
            if (forked.isEmpty()) {
                return Workload.super.startAction(actionId);
            }
            forked.get().whenEnded(lease.share()::close);
            return forked.get();
        }

        /** The next one starts when this one has ended, so that the two do not compete for a core. */
        private SandboxProcess startRelayed(StartedAhead.Key key) {
            BubblewrapProcess process = ahead.take(key).orElseGet(() -> start(lease.share(), key.command()));
            ArtifactCache.Lease next = lease.share();
            process.whenEnded(() -> {
                if (!ahead.add(key, () -> start(next, key.command()))) {
                    next.close();
                }
            });
            return process;
        }

        @Override
        public void close() {
            lease.close();
        }
    }
}
