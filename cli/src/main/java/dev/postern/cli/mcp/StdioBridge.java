package dev.postern.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sends each line of a client to a Team's MCP endpoint, and each answer back as a line. Calls run side by side. */
final class StdioBridge {
    private static final int MAX_OPEN = 32;
    private static final Duration RECONNECT = Duration.ofSeconds(5);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final ExecutorService calls = Executors.newFixedThreadPool(MAX_OPEN);
    private final URI url;
    private final Secret token;
    private final PrintStream out;
    private volatile String revision = "";

    StdioBridge(URI url, Secret token, PrintStream out) {
        this.url = url;
        this.token = token;
        this.out = out;
    }

    /** Returns when the input has ended and its calls have been answered. */
    void serve(BufferedReader in) throws IOException, InterruptedException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            try {
                if (!line.isBlank()) {
                    take(StrictJson.parse(line));
                }
            } catch (MalformedJsonException e) {
                fail(NullNode.getInstance(), -32700, "Parse error: " + e.getMessage() + ".");
            }
        }
        calls.shutdown();
        calls.awaitTermination(2, TimeUnit.MINUTES);
    }

    private void take(JsonNode message) {
        String method = message.path("method").asText();
        if (method.equals("subscriptions/listen")) {
            inBackground(() -> post(message));
        } else if (method.equals("initialize")) {
            // What follows needs the revision that it settles.
            post(message);
        } else if (!method.isEmpty() || message.isArray()) {
            calls.execute(() -> post(message));
        }
        if (method.equals("notifications/initialized")) {
            inBackground(this::listen);
        }
    }

    private void post(JsonNode message) {
        HttpRequest.Builder request = request(message.at("/params/_meta/io.modelcontextprotocol~1protocolVersion")
                        .asText(revision))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(StrictJson.write(message)));
        mirror(request, "Mcp-Method", message.path("method").asText());
        mirror(request, "Mcp-Name", message.at("/params/name").asText());
        try {
            receive(request, answer -> {
                if (answer.has("detail") && !answer.has("jsonrpc")) {
                    fail(
                            message.path("id"),
                            -32603,
                            "Postern refused it: " + answer.path("detail").asText());
                } else {
                    revision = answer.at("/result/protocolVersion").asText(revision);
                    send(answer);
                }
            });
        } catch (IOException | UncheckedIOException | MalformedJsonException | InterruptedException e) {
            fail(
                    message.path("id"),
                    -32603,
                    "Postern did not answer at " + url
                            + ". If it is running, the call may have been carried out all the same.");
        }
    }

    /** For the revisions with a handshake, whose client cannot ask for this stream itself. */
    private void listen() {
        while (!calls.isShutdown()) {
            try {
                receive(request(revision), event -> {
                    if (event.has("method")) {
                        send(event);
                    }
                });
            } catch (IOException | UncheckedIOException | MalformedJsonException | InterruptedException e) {
                // The Space may be restarting. A call will say so if it stays away.
            }
            LockSupport.parkNanos(RECONNECT.toNanos());
        }
    }

    /** A Space writes each message on one line, alone or as an event. */
    private void receive(HttpRequest.Builder request, Consumer<JsonNode> listener)
            throws IOException, InterruptedException {
        try (Stream<String> lines =
                http.send(request.build(), HttpResponse.BodyHandlers.ofLines()).body()) {
            lines.filter(line -> !line.isBlank() && !line.startsWith(":"))
                    .map(line -> StrictJson.parse(line.replaceFirst("^data:", "")))
                    .forEach(listener);
        }
    }

    private HttpRequest.Builder request(String version) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Authorization", "Bearer " + token.reveal())
                .header("Accept", "application/json, text/event-stream");
        mirror(request, "MCP-Protocol-Version", version);
        return request;
    }

    private static void mirror(HttpRequest.Builder request, String header, String value) {
        if (value.matches("[!-~]{1,200}")) {
            request.header(header, value);
        }
    }

    private void fail(JsonNode id, int code, String why) {
        if (!id.isMissingNode()) {
            send(StrictJson.object()
                    .put("jsonrpc", "2.0")
                    .<ObjectNode>set("id", id)
                    .set("error", StrictJson.object().put("code", code).put("message", why)));
        }
    }

    private void send(JsonNode message) {
        out.writeBytes(StrictJson.line(message));
    }

    private static void inBackground(Runnable stream) {
        Thread thread = new Thread(stream);
        thread.setDaemon(true);
        thread.start();
    }
}
