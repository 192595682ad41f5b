package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.postern.sandbox.SandboxUnavailableException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * The service's end of one template.py. It writes {@code TICKET ACTION} to ask for a child. It reads {@code forked TICKET
 * PID STDIN STDOUT STDERR} or {@code failed TICKET CAUSE}, and later {@code ended TICKET STATUS}. A child loses that
 * stream before Assistant code runs, so these lines can be believed.
 */
final class Template implements AutoCloseable {
    private static final int KILLED = 137;
    private static final int FORK_TIMEOUT_SECONDS = 30;

    private record Child(CompletableFuture<BubblewrapProcess> confined, CompletableFuture<Integer> status) {}

    private final ProcessSupervisor supervisor;
    private final BubblewrapProcess process;
    private final Map<String, Child> children = new ConcurrentHashMap<>();
    private long tickets;
    private volatile boolean alive = true;
    private volatile boolean proven;

    Template(ProcessSupervisor supervisor, ProcessBuilder commandLine) throws IOException {
        this.supervisor = supervisor;
        this.process = supervisor.startUnwatched(commandLine);
        ProcessSupervisor.daemon("sandbox-template").newThread(this::listen).start();
    }

    boolean isAlive() {
        return alive;
    }

    /** Whether it has ever made a child. One that dies without is not worth starting again at once. */
    boolean isProven() {
        return proven;
    }

    /** A child that is watched, and has begun to import the project. It fails with an {@link IOException}. */
    synchronized CompletableFuture<BubblewrapProcess> fork(String action) {
        Child child = new Child(new CompletableFuture<>(), new CompletableFuture<>());
        String ticket = Long.toString(++tickets);
        children.put(ticket, child);
        try {
            if (!alive) {
                throw new IOException("the template has ended");
            }
            process.stdin().write((ticket + " " + action + "\n").getBytes(US_ASCII));
            process.stdin().flush();
        } catch (IOException e) {
            children.remove(ticket);
            child.confined.completeExceptionally(e);
        }
        return child.confined;
    }

    /** Waits for what {@link #fork} promised. A template that does not answer is ended. */
    @SuppressWarnings("FutureReturnValueIgnored") // A child that never came needs no ending.
    BubblewrapProcess await(CompletableFuture<BubblewrapProcess> child) throws IOException {
        try {
            return child.get(FORK_TIMEOUT_SECONDS, SECONDS);
        } catch (ExecutionException e) {
            throw new IOException(String.valueOf(e.getCause()), e);
        } catch (TimeoutException e) {
            close();
            throw new IOException("the template did not answer", e);
        } catch (InterruptedException e) {
            child.thenAccept(BubblewrapProcess::abandon);
            Thread.currentThread().interrupt();
            throw new SandboxUnavailableException("the start of an attempt was interrupted", e);
        }
    }

    /** The kernel ends its children with it. */
    @Override
    public void close() {
        alive = false;
        process.kill();
    }

    private void listen() {
        String cause;
        try {
            BufferedReader lines = new BufferedReader(new InputStreamReader(process.stdout(), US_ASCII));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                hear(List.of(line.split(" ", -1)));
            }
            cause = "the template ended. " + new String(process.stderr().readNBytes(2048), UTF_8).strip();
        } catch (IOException | RuntimeException e) {
            cause = e.toString();
        }
        alive = false;
        try {
            process.close();
        } finally {
            orphan(cause);
        }
    }

    private synchronized void orphan(String cause) {
        for (Child child : children.values()) {
            child.confined.completeExceptionally(new IOException(cause));
            child.status.complete(KILLED);
        }
        children.clear();
    }

    private void hear(List<String> words) throws IOException {
        String ticket = words.get(1);
        Child child = words.get(0).equals("forked") ? children.get(ticket) : children.remove(ticket);
        if (child == null) {
            return;
        }
        switch (words.get(0)) {
            case "forked" -> adopt(child, Long.parseLong(words.get(2)), words.subList(3, 6));
            case "ended" -> {
                child.status.complete(Integer.parseInt(words.get(2)));
                if (!child.confined.isDone()) {
                    child.confined.completeExceptionally(new IOException("a child ended before it was confined"));
                }
            }
            default -> child.confined.completeExceptionally(new IOException(String.join(" ", words)));
        }
    }

    private void adopt(Child child, long pid, List<String> descriptors) {
        ProcessHandle.of(pid).ifPresent(handle -> {
            try {
                BubblewrapProcess forked = supervisor.watch(ForkedChild.open(pid, descriptors, child.status), handle);
                proven = true;
                child.confined.complete(forked);
            } catch (IOException | SandboxUnavailableException e) {
                handle.destroyForcibly();
                child.confined.completeExceptionally(e);
            }
        });
    }
}
