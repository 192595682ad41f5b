package dev.postern.sandbox.bubblewrap;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.sandbox.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest {
    @TempDir
    Path directory;

    @BeforeAll
    static void requireWorkingSandbox(@TempDir Path work) {
        TestSandbox.open(work).close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bwrap: setting up uid map: Permission denied                 | apparmor_parser
            bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted | apparmor_parser
            bwrap: No permissions to create new namespace                | seccomp profile
            bwrap: Unknown option --size                                 | 0.8 or newer
            """)
    void probe_bubblewrapFails_repeatsItsMessageAndNamesTheRemedy(String message, String remedy) throws IOException {
        assertRefused(script("echo '" + message + "' >&2; exit 1"), message, remedy);
    }

    @Test
    void probe_whereUserNamespacesAreForbidden_namesTheSysctl() throws IOException {
        assertRefused(
                script("exec bwrap --unshare-user --disable-userns --dev-bind / / bwrap \"$@\""),
                "user.max_user_namespaces");
    }

    @Test
    void probe_confinementHasAHole_isRefused() throws IOException {
        assertRefused(script("exec bwrap --dir /etc \"$@\""), "could see the host's files");
    }

    @Test
    void probe_bubblewrapMissing_namesThePackage() {
        assertRefused(directory.resolve("absent"), "apt-get install bubblewrap");
    }

    @Test
    void open_notAPython_namesTheSetting() throws IOException {
        for (Path interpreter : List.of(directory.resolve("absent"), script("echo hello"))) {
            assertThatThrownBy(() -> new BubblewrapSandbox(directory, List.of(interpreter)))
                    .isInstanceOf(SandboxUnavailableException.class)
                    .hasMessageContainingAll(interpreter.toString(), "postern.sandbox.pythons");
        }
    }

    private void assertRefused(Path bubblewrap, String... expected) {
        assertThatThrownBy(() -> {
                    try (Sandbox sandbox = new BubblewrapSandbox(
                            directory,
                            TestSandbox.interpreters(),
                            bubblewrap,
                            SandboxLimits.DEFAULT,
                            TemplateLimits.NONE)) {
                        sandbox.probe();
                    }
                })
                .isInstanceOf(SandboxUnavailableException.class)
                .hasMessageContainingAll(expected);
    }

    private Path script(String body) throws IOException {
        Path script = Files.writeString(directory.resolve("program"), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
