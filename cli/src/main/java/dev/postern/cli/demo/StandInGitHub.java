package dev.postern.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import javax.net.ssl.SSLContext;

/** Enough of api.github.com for the demo. It checks the token and records every request. */
final class StandInGitHub implements AutoCloseable {
    static final String HOST = "api.github.com";

    private static final String ISSUES = "/repos/acme/rocket/issues";

    private final Secret token =
            new Secret("ghp_" + Secret.randomToken().reveal().substring(0, 36));
    private final HttpsServer server;
    private final List<ObjectNode> issues = new ArrayList<>();
    private final List<Received> received = new ArrayList<>();

    /** {@code request} is the method and the path, as in {@code GET /user}. */
    record Received(String request, boolean withToken) {}

    StandInGitHub(SSLContext tls, InetSocketAddress address) throws IOException {
        open("The countdown skips 7", "It goes 9, 8, 6.");
        open("Paint the fins red", "Red ones go faster.");
        server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", this::answer);
        server.start();
    }

    /** The only token that it accepts. */
    Secret token() {
        return token;
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** What has arrived since this was last asked. */
    synchronized List<Received> takeReceived() {
        List<Received> taken = List.copyOf(received);
        received.clear();
        return taken;
    }

    synchronized List<String> titlesNewestFirst() {
        return list("all")
                .valueStream()
                .map(issue -> issue.path("title").asText())
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void answer(HttpExchange exchange) throws IOException {
        String authorization = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        boolean withToken = new Secret(authorization).equals(new Secret("Bearer " + token.reveal()));
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        received.add(new Received(request, withToken));
        if (!withToken) {
            send(exchange, 401, message("Bad credentials"));
        } else if (request.equals("GET " + ISSUES)) {
            send(exchange, 200, list("&" + exchange.getRequestURI().getRawQuery() + "&"));
        } else if (request.equals("POST " + ISSUES)) {
            JsonNode draft = StrictJson.parse(exchange.getRequestBody().readAllBytes());
            send(
                    exchange,
                    201,
                    open(draft.path("title").asText(), draft.path("body").asText()));
        } else if (request.equals("GET /debug/headers")) {
            // GitHub has no such route. It stands for any provider that reflects a request in its answer.
            send(exchange, 200, message(Base64.getEncoder().encodeToString(authorization.getBytes(UTF_8))));
        } else {
            JsonNode issue = issues.stream()
                    .filter(one -> request.equals("GET " + ISSUES + "/" + one.path("number")))
                    .findFirst()
                    .orElseGet(() -> message("Not Found"));
            send(exchange, issue.has("number") ? 200 : 404, issue);
        }
    }

    /** Every issue here is open and on the first page. */
    private JsonNode list(String query) {
        boolean none = query.contains("&state=closed&") || (query.contains("&page=") && !query.contains("&page=1&"));
        return StrictJson.array()
                .addAll(issues.stream()
                        .filter(issue -> !none)
                        .sorted(Comparator.comparingInt(
                                issue -> -issue.path("number").asInt()))
                        .toList());
    }

    private ObjectNode open(String title, String body) {
        int number = issues.size() + 1;
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectNode issue = StrictJson.object()
                .put("number", number)
                .put("title", title)
                .put("body", body)
                .put("state", "open")
                .put("created_at", now)
                .put("updated_at", now)
                .put("html_url", "https://github.com/acme/rocket/issues/" + number);
        issue.putObject("user").put("login", "acme");
        issues.add(issue);
        return issue;
    }

    private static ObjectNode message(String text) {
        return StrictJson.object().put("message", text);
    }

    private static void send(HttpExchange exchange, int status, JsonNode document) throws IOException {
        try (exchange) {
            byte[] body = StrictJson.write(document);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
