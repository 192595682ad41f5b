package dev.postern.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.View;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;

/** HTTP to a Space under one token. A problem from the Space becomes a {@link CommandException}. */
final class Connection {
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final URI url;
    private final Secret token;

    Connection(URI url, Secret token) {
        this.url = url;
        this.token = token;
    }

    URI url() {
        return url;
    }

    /** Makes text fit for a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Reads an answer. One that lacks a required member is not a Space's. */
    <T extends View> T read(Class<T> type, JsonNode answer) {
        try {
            return Views.read(answer, type);
        } catch (MalformedJsonException e) {
            throw new CommandException(
                    "answer-invalid", url + " gave an answer that does not look like Postern's. Check POSTERN_URL");
        }
    }

    <T extends View> T send(Class<T> type, String method, String path) throws InterruptedException {
        return read(type, send(method, path));
    }

    <T extends View> T send(Class<T> type, String method, String path, View body) throws InterruptedException {
        return read(type, send(method, path, body.toJson()));
    }

    JsonNode send(String method, String path) throws InterruptedException {
        return send(method, path, "application/json", new byte[0]);
    }

    JsonNode send(String method, String path, JsonNode body) throws InterruptedException {
        return send(method, path, body, Map.of());
    }

    JsonNode send(String method, String path, JsonNode body, Map<String, String> headers) throws InterruptedException {
        HttpRequest.Builder request = request(method, path, "application/json", StrictJson.write(body));
        headers.forEach(request::header);
        return send(request.build());
    }

    JsonNode send(String method, String path, String type, byte[] body) throws InterruptedException {
        return send(request(method, path, type, body).build());
    }

    private HttpRequest.Builder request(String method, String path, String type, byte[] body) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + token.reveal())
                .header("Content-Type", type)
                .timeout(ANSWER_LIMIT);
    }

    byte[] download(String path) throws InterruptedException {
        HttpResponse<byte[]> response =
                exchange(request("GET", path, "application/json", new byte[0]).build());
        return response.statusCode() == 200 ? response.body() : StrictJson.write(document(response));
    }

    private JsonNode send(HttpRequest request) throws InterruptedException {
        return document(exchange(request));
    }

    private HttpResponse<byte[]> exchange(HttpRequest request) throws InterruptedException {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new CommandException("space-unreachable", "cannot connect to " + url + ". Is the Space running?");
        } catch (SSLHandshakeException e) {
            throw new CommandException("space-unreachable", "TLS to " + url + " failed: " + e.getMessage());
        } catch (IOException e) {
            throw new CommandException(
                    "answer-lost", url + " did not answer. The request may have been carried out all the same");
        }
    }

    private JsonNode document(HttpResponse<byte[]> response) {
        CommandException foreign = new CommandException(
                "answer-invalid",
                url + " answered " + response.statusCode() + ", but it does not look like Postern. Check POSTERN_URL");
        JsonNode document;
        try {
            document = StrictJson.parse(response.body());
        } catch (MalformedJsonException e) {
            throw foreign;
        }
        if (response.statusCode() / 100 == 2) {
            return document;
        }
        if (document.has("code") && document.has("detail")) {
            throw new CommandException(document);
        }
        throw document.path("error").isTextual() && response.uri().getPath().contains("/v1/capsules/")
                ? problem(response.statusCode(), document.path("error").asText())
                : foreign;
    }

    /** The routes of Service Spec v1 fail with text alone, so the code comes from the status. */
    private static CommandException problem(int status, String text) {
        String code = switch (status) {
            case 400, 413 -> "bad-request";
            case 403 -> "forbidden";
            case 404 -> "not-found";
            case 409 -> "conflict";
            case 422 -> "credential-refused";
            case 429 -> "service-busy";
            default -> "service-failed";
        };
        return new CommandException(
                StrictJson.object().put("status", status).put("code", code).put("detail", text));
    }
}
