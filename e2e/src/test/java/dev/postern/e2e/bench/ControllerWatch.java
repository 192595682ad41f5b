package dev.postern.e2e.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.postern.local.Installation;
import dev.postern.local.ServiceProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Watches the controller's heap, threads and {@code /healthz} during one flood. */
final class ControllerWatch implements AutoCloseable {
    /** The heap is fullest just before a collection, and the log has that figure, so no peak is missed. */
    private static final Pattern BEFORE_COLLECTION = Pattern.compile("(\\d+)M->\\d+M");

    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final AtomicInteger threads = new AtomicInteger();
    private final AtomicInteger failedChecks = new AtomicInteger();
    private final ServiceProcess controller;
    private final Path log;
    private final List<Future<?>> checks;

    ControllerWatch(ServiceProcess controller, Path directory) throws IOException, InterruptedException {
        this.controller = controller;
        log = Files.createTempDirectory(directory, "gc-").resolve("gc.log");
        jcmd("VM.log", "output=" + log, "what=gc");
        checks = List.of(
                timer.scheduleWithFixedDelay(this::countThreads, 0, 100, MILLISECONDS),
                timer.scheduleWithFixedDelay(this::checkHealth, 0, 500, MILLISECONDS));
    }

    /** Ends with a full collection, which logs the last figure and leaves no garbage to the next flood. */
    long peakHeapMib() throws IOException, InterruptedException {
        jcmd("GC.run");
        return BEFORE_COLLECTION
                .matcher(Files.readString(log))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .max()
                .orElse(0);
    }

    int peakThreads() {
        return threads.get();
    }

    boolean wasAlwaysHealthy() {
        return failedChecks.get() == 0 && checks.stream().noneMatch(Future::isDone);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void countThreads() {
        String[] tasks = new File("/proc/" + controller.process().pid() + "/task").list();
        threads.accumulateAndGet(tasks == null ? 0 : tasks.length, Math::max);
    }

    private void checkHealth() {
        if (!controller.isHealthy()) {
            failedChecks.incrementAndGet();
        }
    }

    private void jcmd(String... command) throws IOException, InterruptedException {
        String program = Path.of(Installation.java()).resolveSibling("jcmd").toString();
        String pid = Long.toString(controller.process().pid());
        if (controller.process().isAlive()) {
            Process process = new ProcessBuilder(Stream.concat(Stream.of(program, pid), Stream.of(command))
                            .toList())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (process.waitFor() != 0 && controller.process().isAlive()) {
                throw new IOException("jcmd " + command[0] + " failed");
            }
        }
    }
}
