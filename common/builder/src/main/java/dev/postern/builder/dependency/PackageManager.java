package dev.postern.builder.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.source.SourcePackage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs a package manager for one build. All its runs share one deadline and one disk allowance. */
final class PackageManager {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int WATCH_MILLIS = 100;
    private static final int MAX_ERROR_BYTES = 16_384;

    private final Scratch scratch;
    private final String missing;
    private final Instant deadline = Instant.now().plus(TIME_LIMIT);

    /** {@code missing} is what to say if the program does not start. */
    PackageManager(Scratch scratch, String missing) {
        this.scratch = scratch;
        this.missing = missing;
    }

    /** Returns its complaint if it failed. Of our environment it gets only the PATH, and {@code variables} may replace that. */
    Optional<String> run(List<String> command, Map<String, String> variables) throws IOException {
        Path errors = scratch.resolve("errors.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.resolve("").toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(errors.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        scratch.resolve("").toString(),
                        "TMPDIR",
                        scratch.resolve("").toString()));
        builder.environment().putAll(variables);
        Process process = start(builder);
        try {
            while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                requireWithinLimits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DependenciesUnavailableException("the build was interrupted");
        } finally {
            process.destroyForcibly().onExit().join();
        }
        if (process.exitValue() == 0) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(errors)) {
            return Optional.of(new String(in.readNBytes(MAX_ERROR_BYTES), UTF_8));
        }
    }

    private Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new DependenciesUnavailableException(missing);
        }
    }

    private void requireWithinLimits() throws IOException {
        if (scratch.isOverfull()) {
            throw InstalledFiles.tooLarge(InstalledFiles.MAX_BYTES);
        }
        if (Instant.now().isAfter(deadline)) {
            throw new RejectedException(new Finding(
                    "dependency_timeout",
                    SourcePackage.PYPROJECT,
                    "fetching the dependencies took more than 5 minutes; narrow their versions, or try again"));
        }
    }
}
