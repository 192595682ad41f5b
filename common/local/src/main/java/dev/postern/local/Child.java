package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/**
 * A process that logs to a file, inherits almost none of the environment, and never outlives this JVM. Once it has
 * ended, it can be launched again.
 */
final class Child {
    static final Duration START_LIMIT = Duration.ofMinutes(3);

    private static final int STOP_SECONDS = 20;
    private static final int CAUSE_LINES = 8;

    /** Linux sends the parent-death signal when the starting <em>thread</em> ends, so this one lasts. */
    private static final Executor PARENT = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "child-parent");
        thread.setDaemon(true);
        return thread;
    });

    private final String name;
    private final ProcessBuilder builder;
    private final Path log;
    private volatile Process process;
    private volatile long logStart;

    private Child(String name, ProcessBuilder builder, Path log) throws IOException {
        this.name = name;
        this.builder = builder;
        this.log = log;
        this.process = launch();
    }

    /** The words to put before a command so that it gets {@code signal} when this JVM dies, even by SIGKILL. */
    static List<String> endingWithUs(String signal) {
        return List.of("setpriv", "--pdeathsig", signal);
    }

    static Child start(String name, List<String> command, Path directory, Map<String, String> environment, Path log)
            throws IOException {
        // In a session of its own, Ctrl-C reaches only the supervisor, which then stops things in order.
        List<String> words = new ArrayList<>(List.of("setsid"));
        words.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().retainAll(List.of("PATH", "HOME", "TMPDIR", "TZ"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(environment);
        return new Child(name, builder, log);
    }

    /** Runs the same command again, first killing the last process if it still runs. */
    void relaunch() throws IOException {
        kill();
        process = launch();
    }

    String name() {
        return name;
    }

    Path log() {
        return log;
    }

    /** The latest process. */
    Process process() {
        return process;
    }

    void awaitReady(BooleanSupplier ready) {
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!ready.getAsBoolean()) {
            if (!process.isAlive()) {
                throw failure("did not start");
            }
            if (Instant.now().isAfter(limit)) {
                kill();
                throw failure("was not ready after " + START_LIMIT.toMinutes() + " minutes");
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    /** Asks the process to end, and kills it if it does not. */
    void stop() {
        process.destroy();
        awaitExit();
    }

    void awaitExit() {
        process.onExit().completeOnTimeout(process, STOP_SECONDS, SECONDS).join();
        kill();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** What this process has logged, without what earlier ones left in the file. */
    String output() {
        try (InputStream in = Files.newInputStream(log)) {
            // A file that is shorter than it was has been rotated.
            in.skipNBytes(Files.size(log) < logStart ? 0 : logStart);
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last lines of {@link #output}, indented, less any stack frames. */
    List<String> lastLines() {
        List<String> lines = output().lines()
                .filter(line -> !line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. \\d+ ).*"))
                .toList();
        return lines.stream()
                .skip(Math.max(0, lines.size() - CAUSE_LINES))
                .map(line -> "  " + line)
                .toList();
    }

    /** The first line of the message stands alone, and the end of the log follows it. */
    SpaceException failure(String what) {
        // Another program took the port between the check and the start.
        if (Pattern.compile("already bound|already in use").matcher(output()).find()) {
            return Ports.inUse("a port of " + name);
        }
        return new SpaceException(name + " " + what + ". Its log is " + log + "\n" + String.join("\n", lastLines()));
    }

    private Process launch() throws IOException {
        logStart = Files.size(PrivateFiles.touch(log));
        try {
            return CompletableFuture.supplyAsync(() -> spawn(builder), PARENT).join();
        } catch (CompletionException e) {
            throw new SpaceException("cannot start " + name + ": "
                    + (builder.directory().isDirectory()
                            ? "setsid, from util-linux, did not run"
                            : builder.directory() + " is missing"));
        }
    }

    private static Process spawn(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
