package dev.postern.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.SandboxUnavailableException;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;

/**
 * One turn in a claimed Pod, connected before its command is known. The Pod goes to another attempt only when its
 * supervisor has confirmed the wipe; after anything else it is deleted.
 */
final class PodProcess implements SandboxProcess {
    private static final Logger LOG = Logger.getLogger(PodProcess.class.getName());
    private static final Duration CONNECTING = Duration.ofSeconds(30);
    private static final Duration CONFIRMING = Duration.ofSeconds(15);
    private static final Duration STATUS_LAG = Duration.ofSeconds(5);
    private static final int KILLED = 137;

    private final OutputPipe stdout = new OutputPipe();
    private final OutputPipe stderr = new OutputPipe();
    private final CompletableFuture<String> ready = new CompletableFuture<>();
    private final CompletableFuture<Boolean> going = new CompletableFuture<>();
    private final CompletableFuture<Integer> exited = new CompletableFuture<>();
    private final CompletableFuture<Boolean> wiped = new CompletableFuture<>();
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private final Cluster cluster;
    private final Claim claim;
    private final PodConnection link;
    private final OutputStream stdin;
    private final int memoryMib;
    private volatile boolean outOfMemory;

    PodProcess(Cluster cluster, Claim claim, PodConnection link, int memoryMib) {
        this.cluster = cluster;
        this.claim = claim;
        this.link = link;
        this.stdin = link.stdin();
        this.memoryMib = memoryMib;
    }

    /** Serves the turn, and returns when the Pod has been released or deleted. */
    void follow() {
        try {
            for (Frame frame = link.receive(); frame.kind() != Frame.WIPED; frame = link.receive()) {
                accept(frame);
            }
            wiped.complete(true);
            link.send(new Frame(Frame.DONE));
            claim.release();
        } catch (IOException e) {
            Chores.tryTo(this::askWhatHappened);
        } finally {
            abandon("Pod " + claim.podName() + " stopped answering, and was deleted. " + link.complaints());
        }
    }

    /** Waits until the supervisor serves this turn, and returns the version of its Python. */
    String awaitReady() {
        return require(ready, CONNECTING, "answer");
    }

    void awaitWipe() {
        require(wiped, CONFIRMING, "confirm its wipe");
    }

    boolean isOver() {
        return exited.isDone();
    }

    /** {@code kind} is one of the frames that start a command. */
    void start(char kind, List<String> environment, List<String> command) {
        String request = String.join("\0", environment) + "\0\0" + String.join("\0", command);
        link.post(new Frame(kind, request.getBytes(UTF_8)));
        require(going, CONFIRMING, "start the command");
    }

    @Override
    public OutputStream stdin() {
        return stdin;
    }

    @Override
    public InputStream stdout() {
        return stdout;
    }

    @Override
    public InputStream stderr() {
        return stderr;
    }

    @Override
    public OptionalInt waitFor(Duration timeout) throws InterruptedException {
        return Waiting.interruptibly(timeout, exited).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    @Override
    public Optional<String> exceededLimit() {
        return outOfMemory ? Optional.of("used more than " + memoryMib + " MiB of memory") : Optional.empty();
    }

    @Override
    public void kill() {
        stdout.drain();
        stderr.drain();
        if (!exited.isDone()) {
            link.post(new Frame(Frame.KILL));
        }
        require(exited, CONFIRMING, "confirm that its processes had ended");
    }

    /** Waits for the wipe too, so that a caller's next attempt finds this Pod free. */
    @Override
    public void close() {
        kill();
        if (Waiting.atMost(CONFIRMING, over).isEmpty()) {
            abandon("Pod " + claim.podName() + " did not confirm its wipe");
        }
    }

    private void accept(Frame frame) throws IOException {
        switch (frame.kind()) {
            case Frame.READY -> ready.complete(new String(frame.payload(), UTF_8));
            case Frame.GOING -> going.complete(true);
            case Frame.OUTPUT -> stdout.write(frame.payload());
            case Frame.ERRORS -> stderr.write(frame.payload());
            case Frame.OUT_OF_MEMORY -> outOfMemory = true;
            case Frame.EXITED -> exited.complete(Byte.toUnsignedInt(frame.payload()[0]));
            default -> throw new IOException("the supervisor sent an unknown frame");
        }
    }

    /** At its cgroup's limit the kernel kills the whole container, and only the Pod's status tells. */
    private void askWhatHappened() {
        if (over.isDone()) {
            return;
        }
        Optional<SandboxPod> pod =
                cluster.await(claim.podName(), seen -> seen.endOfSupervisor().isPresent(), STATUS_LAG);
        Optional<ContainerStateTerminated> end = pod.flatMap(SandboxPod::endOfSupervisor);
        if (going.isDone()
                && end.filter(it -> "OOMKilled".equals(it.getReason())).isPresent()) {
            outOfMemory = true;
            exited.complete(KILLED);
        }
        pod.flatMap(SandboxPod::failure).ifPresent(why -> abandon("Pod " + claim.podName() + " failed: " + why));
    }

    private <T> T require(CompletableFuture<T> step, Duration patience, String what) {
        String failure = "Pod " + claim.podName() + " did not " + what + ", and was deleted";
        try {
            return Waiting.atMost(patience, step).orElseThrow(() -> new SandboxUnavailableException(failure));
        } catch (SandboxUnavailableException e) {
            abandon(failure);
            throw e;
        }
    }

    /** Fails whatever is still awaited, and deletes the Pod unless it has been released. */
    private void abandon(String reason) {
        IOException failure = new IOException(reason.strip());
        if (wiped.completeExceptionally(failure)) {
            LOG.warning("sandbox: " + failure.getMessage());
        }
        List.of(ready, going, exited).forEach(step -> step.completeExceptionally(failure));
        stdout.end();
        stderr.end();
        claim.discard();
        link.close();
        over.complete(true);
    }
}
