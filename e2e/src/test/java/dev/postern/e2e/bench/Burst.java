package dev.postern.e2e.bench;

import dev.postern.e2e.harness.Team;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Requests that are sent to a Team's controller all at once, each on a connection of its own. One thread serves them all
 * and keeps no answer's body, since it shares the machine with what is measured.
 */
public final class Burst implements Flood {
    private static final String NO_ANSWER = "no answer";
    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final long POLL_MILLIS = 50;

    private final Map<String, Integer> answers = new ConcurrentHashMap<>();
    private final ByteBuffer received = ByteBuffer.allocateDirect(256 << 10);
    private final long end = System.nanoTime() + LIMIT.toNanos();
    private final InetSocketAddress controller;
    private final List<ByteBuffer> requests;
    private final CompletableFuture<Void> running;
    private volatile boolean finishing;
    private volatile boolean closed;
    private int unanswered;

    private record Connection(SocketChannel channel, ByteBuffer request, AnswerReader answer) {}

    private Burst(Team team, List<byte[]> requests, int rounds, boolean withholding) {
        IdentityHashMap<byte[], ByteBuffer> copies = new IdentityHashMap<>();
        this.controller = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), team.controller().getPort());
        this.requests = requests.stream()
                .map(request -> copies.computeIfAbsent(
                        request,
                        bytes -> ByteBuffer.allocateDirect(bytes.length)
                                .put(bytes)
                                .flip()))
                .toList();
        this.running =
                CompletableFuture.runAsync(() -> run(rounds, withholding), task -> new Thread(task, "burst").start());
    }

    public static Burst once(Team team, List<byte[]> requests) {
        return repeated(team, requests, 1);
    }

    /** Sends the requests again when all are answered, until {@link #finish} or for at most {@code rounds}. */
    public static Burst repeated(Team team, List<byte[]> requests, int rounds) {
        return new Burst(team, requests, rounds, false);
    }

    /** Keeps back the last byte of each request until {@link #finish}, so that all are open and then end together. */
    public static Burst withholdingLastByte(Team team, List<byte[]> requests) {
        return new Burst(team, requests, 1, true);
    }

    /** The answers so far. */
    public Map<String, Integer> answers() {
        return new TreeMap<>(answers);
    }

    public int answered() {
        return answers.values().stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public boolean isRunning() {
        return !running.isDone();
    }

    @Override
    public Map<String, Integer> finish() {
        finishing = true;
        running.join();
        return answers();
    }

    @Override
    public void close() {
        closed = true;
        running.join();
    }

    private void run(int rounds, boolean withholding) {
        int round = 0;
        do {
            try (Selector selector = Selector.open()) {
                try {
                    send(selector, withholding);
                } finally {
                    List.copyOf(selector.keys()).stream()
                            .filter(SelectionKey::isValid)
                            .forEach(key -> conclude((Connection) key.attachment()));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } while (++round < rounds && !finishing && hasTime());
    }

    private void send(Selector selector, boolean withholding) throws IOException {
        for (ByteBuffer request : requests) {
            SocketChannel channel = SocketChannel.open();
            ByteBuffer own = request.duplicate().limit(request.limit() - (withholding ? 1 : 0));
            channel.configureBlocking(false);
            int first = channel.connect(controller) ? SelectionKey.OP_WRITE : SelectionKey.OP_CONNECT;
            channel.register(selector, first, new Connection(channel, own, new AnswerReader()));
            unanswered++;
        }
        boolean released = !withholding;
        while (unanswered > 0 && hasTime()) {
            if (!released && finishing) {
                released = true;
                selector.keys().stream().filter(SelectionKey::isValid).forEach(Burst::release);
            }
            selector.select(this::advance, POLL_MILLIS);
        }
    }

    private static void release(SelectionKey key) {
        Connection connection = (Connection) key.attachment();
        connection.request().limit(connection.request().capacity());
        if (connection.channel().isConnected()) {
            key.interestOpsOr(SelectionKey.OP_WRITE);
        }
    }

    private void advance(SelectionKey key) {
        Connection connection = (Connection) key.attachment();
        SocketChannel channel = connection.channel();
        try {
            if (!channel.finishConnect()) {
                return;
            }
            if (key.isReadable()
                    && (channel.read(received.clear()) < 0
                            || connection.answer().completes(received.flip()))) {
                conclude(connection);
                return;
            }
            channel.write(connection.request());
            key.interestOps(SelectionKey.OP_READ | (connection.request().hasRemaining() ? SelectionKey.OP_WRITE : 0));
        } catch (IOException broken) {
            conclude(connection);
        }
    }

    private void conclude(Connection connection) {
        unanswered--;
        answers.merge(connection.answer().summary().orElse(NO_ANSWER), 1, Integer::sum);
        try {
            connection.channel().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean hasTime() {
        return !closed && System.nanoTime() - end < 0;
    }
}
