package dev.postern.e2e.egress;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy that records each {@code CONNECT} and leads it to one loopback port, whatever it asked for. */
final class Tunnel implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> requestLines = new CopyOnWriteArrayList<>();
    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private final int destination;
    private volatile String answer = "200 OK";

    Tunnel(int destination) throws IOException {
        this.destination = destination;
        background(() -> {
            while (true) {
                Socket client = listener.accept();
                background(() -> serve(client));
            }
        });
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    List<String> requestLines() {
        return List.copyOf(requestLines);
    }

    List<String> authorizations() {
        return List.copyOf(authorizations);
    }

    void deny() {
        answer = "403 Forbidden\r\nContent-Length: 0";
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void serve(Socket client) throws IOException {
        try (client;
                Socket provider = new Socket(InetAddress.getLoopbackAddress(), destination)) {
            // A client sends nothing after its CONNECT until it is answered, so this reads no further.
            BufferedReader head = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
            List<String> lines = head.lines().takeWhile(line -> !line.isEmpty()).toList();
            requestLines.add(lines.get(0));
            lines.stream()
                    .filter(line -> line.matches("(?i)proxy-authorization: .*"))
                    .forEach(line -> authorizations.add(line.split(" ", 2)[1]));
            client.getOutputStream().write(("HTTP/1.1 " + answer + "\r\n\r\n").getBytes(US_ASCII));
            background(() -> provider.getInputStream().transferTo(client.getOutputStream()));
            client.getInputStream().transferTo(provider.getOutputStream());
        }
    }

    private void background(SocketWork work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException e) {
                // One side closed its socket.
            }
        });
    }

    private interface SocketWork {
        void run() throws IOException;
    }
}
