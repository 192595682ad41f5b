package dev.postern.sandbox.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;

/** One exec stream to a Pod's supervisor, which ends the attempt if the stream closes or its heartbeat stops. */
final class PodConnection implements AutoCloseable {
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private final Chores chores;
    private final ExecWatch exec;
    private final DataInputStream frames;
    private final Future<?> heartbeat;
    private volatile boolean closed;

    PodConnection(Cluster cluster, Chores chores, String podName) {
        this.chores = chores;
        this.exec = cluster.exec(podName, "connect", List.of(), complaints);
        this.frames = new DataInputStream(exec.getOutput());
        this.heartbeat = chores.every(HEARTBEAT, () -> post(new Frame(Frame.HEARTBEAT)));
    }

    Frame receive() throws IOException {
        return Frame.read(frames);
    }

    /** Sends without waiting. If that fails, so does {@link #receive}. */
    void post(Frame frame) {
        if (closed) {
            return;
        }
        chores.execute(() -> {
            try {
                send(frame);
            } catch (IOException e) {
                close();
            }
        });
    }

    OutputStream stdin() {
        OutputStream framing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int at = offset, end = offset + length; at < end; at += Frame.MAX_PAYLOAD) {
                    send(new Frame(Frame.INPUT, Arrays.copyOfRange(bytes, at, Math.min(end, at + Frame.MAX_PAYLOAD))));
                }
            }

            @Override
            public void close() {
                post(new Frame(Frame.CLOSE_INPUT));
            }
        };
        return new BufferedOutputStream(framing);
    }

    /** What the keeper's end wrote to stderr. An attempt cannot write there. */
    String complaints() {
        return complaints.toString(UTF_8).strip();
    }

    @Override
    public void close() {
        closed = true;
        heartbeat.cancel(false);
        exec.close();
        // Wakes the reader even if the other side never answers.
        exec.exitCode().cancel(false);
    }

    synchronized void send(Frame frame) throws IOException {
        if (closed) {
            throw new IOException("the process has ended");
        }
        try {
            exec.getInput().write(frame.bytes());
            exec.getInput().flush();
        } catch (KubernetesClientException e) {
            throw new IOException(e);
        }
    }
}
