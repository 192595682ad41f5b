package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.sandbox.Resources;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.Scripts;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.sandbox.TestSandbox;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.source.Ustar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sandboxed process sees does not depend on where the host keeps Python or the work directory. */
class HostPathsTest {
    private static final String LOOK = """
            import datetime, os, zoneinfo
            print(os.listdir('/tmp'), *sorted(os.listdir('/')), zoneinfo.ZoneInfo('Lab').utcoffset(datetime.datetime.now()))
            """;
    private static final String SEEN = "[] dev lib lib64 opt tmp usr 1:00:00";

    private static Path prefix;

    @BeforeAll
    static void installPythonUnderTmp(@TempDir Path directory) throws IOException {
        TestSandbox.open(directory).close();
        prefix = Files.createTempDirectory(Path.of("/tmp"), "a python ").resolve("prefix");
        String script = Resources.text(HostPathsTest.class, "relocate_python.py");
        assertThat(HostCommand.output(
                        TestSandbox.interpreters().get(0).toString(), "-I", "-S", "-c", script, prefix.toString()))
                .isPresent();
    }

    @AfterAll
    static void removePython() {
        if (prefix != null) {
            WorkDirectory.delete(prefix.getParent());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/tmp", "/var/tmp", "/dev/shm"})
    void buildColdAndForkedAttempt_startInAnEmptyTmp_andFindTheirTimeZones(Path parent) throws Exception {
        assumeTrue(Files.isWritable(parent));
        Path work = Files.createTempDirectory(parent, "a work directory ");
        Duration kept = Duration.ofMinutes(10);
        try (Sandbox sandbox = new BubblewrapSandbox(
                        work,
                        List.of(prefix.resolve("bin/python3")),
                        Path.of("bwrap"),
                        SandboxLimits.DEFAULT,
                        new TemplateLimits(1, kept, kept));
                Workload build = sandbox.prepare(
                        WorkloadSpec.forBuild("notes", sandbox.pythons().get(0), Scripts.ARCHIVE))) {
            assertThat(Scripts.output(build.start(List.of(Sandbox.PYTHON, "-I", "-c", LOOK))))
                    .isEqualTo(SEEN);
            assertThat(Scripts.run(sandbox, LOOK)).isEqualTo(SEEN);
            assertThat(Scripts.output(
                            Scripts.startAsAction(sandbox, Scripts.spec(sandbox), LOOK + "print(TEMPLATE == 'cold')")))
                    .isEqualTo(SEEN + "\nFalse");
        } finally {
            WorkDirectory.delete(work);
        }
    }

    @Test
    void artifactThatCannotBeExecuted_runs_unlessItHasCompiledModules(@TempDir Path work) throws Exception {
        try (Sandbox sandbox = TestSandbox.open(work)) {
            try (Workload workload = sandbox.prepare(asIfMountedNoexec(sandbox, "pure.py"))) {
                assertThat(Scripts.output(workload.startAction("count-notes"))).isEqualTo("1 count-notes");
            }
            assertThatThrownBy(() -> sandbox.prepare(asIfMountedNoexec(sandbox, "compiled.so")))
                    .isInstanceOf(SandboxUnavailableException.class)
                    .hasMessageContainingAll("noexec", "postern.sandbox.work-dir");
        }
    }

    /** The kernel refuses a launcher without the execute bit as it does one on such a mount. */
    private static WorkloadSpec asIfMountedNoexec(Sandbox sandbox, String module) {
        String launcher = "#!" + Sandbox.PYTHON + " -IBu\nimport sys; print(sys.flags.isolated, sys.argv[1])\n";
        List<Ustar.Entry> files = List.of(
                Ustar.Entry.file(Layout.SITE_PACKAGES + "/" + module, 0444, new byte[0]),
                Ustar.Entry.file(Layout.LAUNCHER, 0444, launcher.getBytes(UTF_8)));
        return WorkloadSpec.forBuild("notes", sandbox.pythons().get(0), Ustar.write(files, 0555));
    }
}
