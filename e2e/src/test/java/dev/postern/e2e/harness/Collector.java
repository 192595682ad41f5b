package dev.postern.e2e.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes the Space's traces over OTLP. Protocol Buffers keep ids and text as they are, so a search needs no decoding. */
public final class Collector implements AutoCloseable {
    private final Queue<String> batches = new ConcurrentLinkedQueue<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Collector() throws IOException {
        server.createContext("/v1/traces", exchange -> {
            try (exchange) {
                batches.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        server.start();
    }

    /** What each export held, one character for each byte. A batch comes from one process. */
    public List<String> batches() {
        return List.copyOf(batches);
    }

    /** Hands over the batches, and forgets them. */
    public void drain(Consumer<String> reader) {
        Stream.generate(batches::poll).takeWhile(Objects::nonNull).forEach(reader);
    }

    String settings() {
        return "postern.service.traces-endpoint=http://127.0.0.1:"
                + server.getAddress().getPort() + "\nquarkus.otel.bsp.schedule.delay=1s\n";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
