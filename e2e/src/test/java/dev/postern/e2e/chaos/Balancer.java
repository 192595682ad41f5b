package dev.postern.e2e.chaos;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Spreads the connections to one loopback port over a service's replicas, as a Kubernetes Service does. It can also be a network that fails. */
final class Balancer implements Closeable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger turn = new AtomicInteger();
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private volatile boolean cut;
    private final ServerSocket listener;
    private final Supplier<List<Integer>> replicas;

    Balancer(int port, Supplier<List<Integer>> replicas) throws IOException {
        this.listener = new ServerSocket(port, 512, InetAddress.getLoopbackAddress());
        this.replicas = replicas;
        threads.execute(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Loses every byte for a while, and then resets the connections, of which some now have a gap. */
    void cut(Duration outage) throws InterruptedException, IOException {
        cut = true;
        Thread.sleep(outage.toMillis());
        do {
            for (Socket client : List.copyOf(clients)) {
                client.close();
                clients.remove(client);
            }
        } while (!clients.isEmpty());
        cut = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException e) {
            // The listener was closed.
        }
    }

    private void serve(Socket client) {
        List<Integer> ports = replicas.get();
        clients.add(client);
        try (client) {
            if (!ports.isEmpty()) {
                Socket server =
                        new Socket(InetAddress.getLoopbackAddress(), ports.get(turn.getAndIncrement() % ports.size()));
                threads.execute(() -> copy(server, client));
                copy(client, server);
            }
        } catch (IOException e) {
            // The replica has just died, and the client sees its connection closed.
        } finally {
            clients.remove(client);
        }
    }

    private void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] chunk = new byte[16_384];
            boolean lost = false;
            for (int count; (count = from.getInputStream().read(chunk)) >= 0; ) {
                lost |= cut;
                if (!lost) {
                    to.getOutputStream().write(chunk, 0, count);
                } else if (!cut) {
                    return;
                }
            }
        } catch (IOException e) {
            // One side has gone, and now so has the other.
        }
    }
}
