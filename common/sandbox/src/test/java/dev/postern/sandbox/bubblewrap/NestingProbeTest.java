package dev.postern.sandbox.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxLimits;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.sandbox.TestSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestingProbeTest {
    @Test
    void coldStartCause_isGivenOnlyWhereANestedNamespaceIsDenied(@TempDir Path directory) throws IOException {
        Path denying = Files.writeString(
                directory.resolve("bwrap"), "#!/bin/sh\nexec /usr/bin/bwrap --disable-userns \"$@\"\n");
        // As root the sandbox starts it as an unprivileged user.
        for (Path path : List.of(directory, denying)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        try (Sandbox usual = TestSandbox.open(directory.resolve("usual"));
                Sandbox restricted = new BubblewrapSandbox(
                        directory.resolve("restricted"),
                        TestSandbox.interpreters(),
                        denying,
                        SandboxLimits.DEFAULT,
                        TemplateLimits.NONE)) {
            assertThat(usual.coldStartCause()).isEmpty();
            assertThat(restricted.coldStartCause())
                    .hasValueSatisfying(cause -> assertThat(cause).contains("bwrap-userns-restrict"));
        }
    }
}
