package dev.postern.executor;

import dev.postern.sandbox.SandboxProcess;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An Action's three streams, each served by a thread of its own so that none can stall another or outlast the
 * deadline. Those threads end when the process is killed. Every method throws a fault as soon as there is one.
 */
final class Pipes {
    static final int MAX_UNCONSUMED_BYTES = 524_288;

    private static final int PIPE_BUF = 4096;

    /** A line of standard output. Only the last can lack its line feed. */
    @SuppressWarnings("ArrayRecordComponent") // Parsed once and dropped.
    record Line(byte[] content, boolean ended) {}

    private final SandboxProcess process;
    private final Executor threads;
    private final Deadline deadline;
    private final Optional<Tracer> tracer;
    private final BlockingQueue<Optional<Line>> lines = new LinkedBlockingQueue<>();
    private final AtomicLong unconsumed = new AtomicLong();
    private final CompletableFuture<String> fault = new CompletableFuture<>();
    private final CompletableFuture<Void> stderrEnded;
    private boolean written;

    Pipes(SandboxProcess process, Executor threads, Deadline deadline, Optional<Tracer> tracer) {
        this.tracer = tracer;
        this.process = process;
        this.threads = threads;
        this.deadline = deadline;
        threads.execute(this::drainStdout);
        this.stderrEnded = CompletableFuture.runAsync(this::watchStderr, threads);
    }

    void write(byte[] line) throws InterruptedException {
        // The pipe is still empty the first time, so a short line cannot block.
        boolean fits = !written && line.length <= PIPE_BUF;
        written = true;
        await(CompletableFuture.runAsync(() -> send(line), fits ? Runnable::run : threads));
    }

    /** The next line, or empty at the end of the output. */
    Optional<Line> read() throws InterruptedException {
        Optional<Line> line = lines.poll(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
        requireNoFault();
        if (line == null) {
            throw AttemptFault.timeout(deadline.allowed());
        }
        return line;
    }

    /** Stops counting an answered line toward the bound. */
    void release(Line line) {
        unconsumed.addAndGet(-(line.content().length + 1L));
    }

    void awaitEndOfStderr() throws InterruptedException {
        await(stderrEnded);
    }

    private void send(byte[] line) {
        try {
            process.stdin().write(line);
            process.stdin().flush();
        } catch (IOException e) {
            raise("stopped reading its standard input");
        }
    }

    private void await(CompletableFuture<Void> step) throws InterruptedException {
        try {
            CompletableFuture.anyOf(step, fault).get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw AttemptFault.timeout(deadline.allowed());
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
        requireNoFault();
    }

    private void requireNoFault() {
        if (fault.isDone()) {
            throw AttemptFault.transport(process.exceededLimit().orElseGet(fault::join));
        }
    }

    private void drainStdout() {
        ByteArrayOutputStream partial = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        try {
            for (int count; (count = process.stdout().read(chunk)) >= 0; ) {
                if (unconsumed.addAndGet(count) > MAX_UNCONSUMED_BYTES) {
                    raise("wrote more than " + MAX_UNCONSUMED_BYTES + " bytes of output");
                    return;
                }
                int start = 0;
                for (int at = 0; at < count; at++) {
                    if (chunk[at] == '\n') {
                        partial.write(chunk, start, at - start);
                        offer(new Line(partial.toByteArray(), true));
                        partial.reset();
                        start = at + 1;
                    }
                }
                partial.write(chunk, start, count - start);
            }
            if (partial.size() > 0) {
                offer(new Line(partial.toByteArray(), false));
            }
            lines.add(Optional.empty());
        } catch (IOException e) {
            raise("left its standard output unreadable");
        }
    }

    private void offer(Line line) {
        if (tracer.isPresent() && tracer.get().takes(line.content())) {
            release(line);
        } else {
            lines.add(Optional.of(line));
        }
    }

    private void watchStderr() {
        try {
            int first = process.stderr().read();
            if (first >= 0) {
                if (tracer.isPresent()) {
                    tracer.get()
                            .readErrors(new SequenceInputStream(
                                    new ByteArrayInputStream(new byte[] {(byte) first}), process.stderr()));
                }
                raise("wrote to standard error");
            }
        } catch (IOException e) {
            raise("left its standard error unreadable");
        }
    }

    private void raise(String condition) {
        fault.complete(condition);
        lines.add(Optional.empty());
    }
}
