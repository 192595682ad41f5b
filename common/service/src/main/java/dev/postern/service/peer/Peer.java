package dev.postern.service.peer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.telemetry.Spans;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.time.Duration;

/**
 * Another Service, called with this one's token. A request is sent once and never retried. A peer's problem is raised
 * as a {@link ProblemException}, and no answer as a {@link PeerUnavailableException}. Build paths from validated ids.
 *
 * <p>Quarkus REST Client is not used. Its interfaces would repeat each route, and the token, the problems and the deadlines would each need a provider class.
 */
public final class Peer {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    private final String name;
    private final URI base;
    private final Secret token;
    private final HttpClient client;

    Peer(String name, URI base, Secret token, HttpClient client) {
        this.name = name;
        this.base = base;
        this.token = token;
        this.client = client;
    }

    public Uni<JsonNode> get(String path) {
        return send(HttpMethod.GET, path, "application/json", new byte[0], DEFAULT_TIMEOUT)
                .map(StrictJson::parse);
    }

    public Uni<JsonNode> send(HttpMethod method, String path, JsonNode body) {
        return send(method, path, body, DEFAULT_TIMEOUT);
    }

    public Uni<JsonNode> send(HttpMethod method, String path, JsonNode body, Duration timeout) {
        return send(method, path, "application/json", StrictJson.write(body), timeout)
                .map(StrictJson::parse);
    }

    /** Sends raw bytes. {@code timeout} bounds the wait for a connection, and then any silence from the peer. */
    public Uni<byte[]> send(HttpMethod method, String path, String mediaType, byte[] body, Duration timeout) {
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(base.resolve(path).toString())
                .setConnectTimeout(timeout.toMillis())
                .setIdleTimeout(timeout.toMillis())
                .putHeader("Authorization", "Bearer " + token.reveal())
                .putHeader("Content-Type", mediaType);
        Spans.propagate(options::putHeader);
        return Uni.createFrom()
                .<Reply>emitter(emitter -> client.request(options)
                        .onFailure(cause -> emitter.fail(new PeerUnavailableException(name, "is unreachable", false)))
                        .onSuccess(request -> exchange(request, body)
                                .onSuccess(emitter::complete)
                                .onFailure(cause ->
                                        emitter.fail(new PeerUnavailableException(name, "did not answer", true)))))
                .map(this::bodyOf);
    }

    private static Future<Reply> exchange(HttpClientRequest request, byte[] body) {
        return request.send(Buffer.buffer(body))
                .compose(response -> response.body().map(bytes -> new Reply(response.statusCode(), bytes)));
    }

    private byte[] bodyOf(Reply reply) {
        if (reply.status() < 300) {
            return reply.body().getBytes();
        }
        if (reply.status() == 403) {
            // Our own token is at fault, which must not read as a refusal of whoever called us.
            throw new PeerUnavailableException(name, "refused this Service's token", false);
        }
        try {
            throw ProblemException.fromJson(StrictJson.parse(reply.body().getBytes()));
        } catch (MalformedJsonException e) {
            throw new PeerUnavailableException(name, "answered " + reply.status(), true);
        }
    }

    private record Reply(int status, Buffer body) {}
}
