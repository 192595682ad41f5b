package dev.postern.sandbox;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.sandbox.bubblewrap.BubblewrapSandbox;
import java.nio.file.Path;
import java.util.List;

/** The real sandbox, on the Python named by {@code POSTERN_PYTHON} or else the first on the PATH. */
public final class TestSandbox {
    private TestSandbox() {}

    public static List<Path> interpreters() {
        return List.of(Path.of(System.getenv().getOrDefault("POSTERN_PYTHON", "python3")));
    }

    /** Skips the test on a machine where the sandbox does not work, except in CI. */
    public static Sandbox open(Path workDirectory) {
        return open(workDirectory, TemplateLimits.NONE);
    }

    public static Sandbox open(Path workDirectory, TemplateLimits warm) {
        try {
            return new BubblewrapSandbox(workDirectory, interpreters(), Path.of("bwrap"), SandboxLimits.DEFAULT, warm)
                    .probed();
        } catch (SandboxUnavailableException e) {
            assumeTrue("true".equals(System.getenv("CI")), e.getMessage());
            throw e;
        }
    }
}
