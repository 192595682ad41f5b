package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.postern.sandbox.SandboxUnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/** Starts bubblewrap, and watches each attempt from before its first instruction until it has ended. */
final class ProcessSupervisor implements AutoCloseable {
    private static final int WATCH_INTERVAL_MILLIS = 50;
    private static final int START_TIMEOUT_SECONDS = 30;
    private static final int MAX_DIAGNOSIS_BYTES = 2048;

    // --die-with-parent follows the thread that started the process, and a caller's pool thread may end at any time.
    private final ExecutorService parent = Executors.newSingleThreadExecutor(daemon("sandbox-parent"));
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(daemon("sandbox-watch"));
    private final Set<BubblewrapProcess> running = ConcurrentHashMap.newKeySet();
    private final List<Future<?>> chores = new CopyOnWriteArrayList<>();

    ProcessSupervisor(int memoryMib) {
        chores.add(watcher.scheduleWithFixedDelay(
                () -> running.removeIf(process -> !process.supervise(memoryMib)),
                0,
                WATCH_INTERVAL_MILLIS,
                MILLISECONDS));
    }

    BubblewrapProcess start(ProcessBuilder commandLine) throws IOException {
        return start(commandLine, true);
    }

    /** For a template, which runs no Assistant code. Its children are watched one by one. */
    BubblewrapProcess startUnwatched(ProcessBuilder commandLine) throws IOException {
        return start(commandLine, false);
    }

    /** Lets a template's child go on. */
    BubblewrapProcess watch(ForkedChild child, ProcessHandle handle) throws IOException {
        try {
            requireWatching();
            return release(child, handle, true);
        } catch (IOException | RuntimeException e) {
            child.destroy();
            throw e;
        }
    }

    /** If the chore throws, nothing starts any more. */
    void everyQuarterSecond(Runnable chore) {
        chores.add(watcher.scheduleWithFixedDelay(chore, 250, 250, MILLISECONDS));
    }

    private BubblewrapProcess start(ProcessBuilder commandLine, boolean watched) throws IOException {
        Process bubblewrap = spawn(commandLine);
        try {
            return release(bubblewrap, awaitConfinement(bubblewrap), watched);
        } catch (IOException | RuntimeException e) {
            abandon(bubblewrap);
            throw e;
        }
    }

    private BubblewrapProcess release(Process held, ProcessHandle init, boolean watched) throws IOException {
        BubblewrapProcess process = new BubblewrapProcess(held, init);
        if (watched) {
            running.add(process);
        }
        // enter.py and template.py hold the command back until this byte arrives.
        process.stdin().write(0);
        process.stdin().flush();
        return process;
    }

    @Override
    public void close() {
        parent.shutdown();
        watcher.shutdownNow();
        running.forEach(BubblewrapProcess::kill);
    }

    private void requireWatching() {
        if (chores.stream().anyMatch(Future::isDone)) {
            throw new SandboxUnavailableException("the sandbox is no longer supervised; restart the service");
        }
    }

    private Process spawn(ProcessBuilder commandLine) {
        requireWatching();
        try {
            return CompletableFuture.supplyAsync(
                            () -> {
                                try {
                                    return commandLine.start();
                                } catch (IOException e) {
                                    throw new UncheckedIOException(e);
                                }
                            },
                            parent)
                    .join();
        } catch (CompletionException | RejectedExecutionException e) {
            throw new SandboxUnavailableException("bubblewrap could not be started: " + e.getMessage(), e);
        }
    }

    /** Waits for the byte that enter.py writes once the limits hold, and returns the sandbox's process 1. */
    private ProcessHandle awaitConfinement(Process bubblewrap) throws IOException {
        Future<?> timeout = watcher.schedule(() -> abandon(bubblewrap), START_TIMEOUT_SECONDS, SECONDS);
        try {
            if (bubblewrap.getInputStream().read() < 0) {
                throw Remedy.failed(new String(bubblewrap.getErrorStream().readNBytes(MAX_DIAGNOSIS_BYTES), UTF_8));
            }
        } finally {
            timeout.cancel(false);
        }
        return new HostProcess(bubblewrap.pid())
                .children().stream()
                        .findFirst()
                        .flatMap(init -> ProcessHandle.of(init.pid()))
                        .orElseThrow(
                                () -> new SandboxUnavailableException(
                                        "sandboxed processes cannot be watched; use a kernel with CONFIG_PROC_CHILDREN, and mount /proc"));
    }

    private static void abandon(Process bubblewrap) {
        bubblewrap.descendants().forEach(ProcessHandle::destroyForcibly);
        bubblewrap.destroyForcibly();
    }

    static ThreadFactory daemon(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
