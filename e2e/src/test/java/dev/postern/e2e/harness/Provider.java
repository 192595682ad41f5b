package dev.postern.e2e.harness;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/**
 * An HTTPS provider on loopback. It speaks HTTP over a bare socket, so it records the exact bytes that reached it and
 * can send what no server library would. A path without a script answers 200 with {@code {"ok":true}}.
 */
public final class Provider implements AutoCloseable {
    private final ServerSocket listener;
    private final SSLContext usualIdentity;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "provider");
        thread.setDaemon(true);
        return thread;
    });
    private final Map<String, Reply> scripts = new ConcurrentHashMap<>();
    private final Queue<Received> requests = new ConcurrentLinkedQueue<>();
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger accepted = new AtomicInteger();
    private volatile SSLContext identity;

    private Provider(ServerSocket listener, SSLContext identity) {
        this.listener = listener;
        this.usualIdentity = identity;
        this.identity = identity;
    }

    public static Provider start(SSLContext identity) {
        try {
            Provider provider = new Provider(new ServerSocket(0, 128, InetAddress.getLoopbackAddress()), identity);
            provider.threads.execute(provider::accept);
            return provider;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Answers every later request for {@code path}, whatever its method, host or query. */
    public Provider on(String path, Reply reply) {
        scripts.put(path, reply);
        return this;
    }

    /** Everything received since the last {@link #reset}, in order. A request is recorded before it is answered. */
    public List<Received> requests() {
        return List.copyOf(requests);
    }

    public List<Received> requests(String path) {
        return requests.stream().filter(request -> request.path().equals(path)).toList();
    }

    /** How many TCP connections were ever accepted, whether or not their handshake succeeded. */
    public int connections() {
        return accepted.get();
    }

    /** Drops the open connections and shows another certificate until the next {@link #reset}. */
    public void present(SSLContext other) {
        identity = other;
        hangUp();
    }

    public void forgetRequests() {
        requests.clear();
    }

    /** Forgets the scripts and the requests. */
    public void reset() {
        scripts.clear();
        requests.clear();
        identity = usualIdentity;
    }

    @Override
    public void close() {
        closeQuietly(listener);
        hangUp();
        threads.shutdownNow();
    }

    private void hangUp() {
        open.forEach(Provider::closeQuietly);
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                socket.setTcpNoDelay(true);
                open.add(socket);
                int connection = accepted.incrementAndGet();
                threads.execute(() -> serve(socket, connection));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void serve(Socket plain, int connection) {
        try (plain;
                SSLSocket socket = (SSLSocket) identity.getSocketFactory().createSocket(plain, null, true)) {
            socket.startHandshake();
            String serverName = ((ExtendedSSLSession) socket.getSession())
                    .getRequestedServerNames().stream()
                            .map(name -> ((SNIHostName) name).getAsciiName())
                            .findFirst()
                            .orElse("");
            InputStream in = new BufferedInputStream(socket.getInputStream());
            while (true) {
                Optional<Received> request = Received.read(in, connection, serverName);
                if (request.isEmpty()) {
                    return;
                }
                requests.add(request.get());
                scripts.getOrDefault(request.get().path(), Reply.json(200, "{\"ok\":true}"))
                        .send(request.get(), socket.getOutputStream());
            }
        } catch (IOException e) {
            // A failed handshake or a hang-up from either side: both are what some tests are about.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            open.remove(plain);
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // Already broken, which serves as well.
        }
    }
}
