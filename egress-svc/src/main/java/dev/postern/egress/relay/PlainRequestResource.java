package dev.postern.egress.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.outbound.CallDeadline;
import dev.postern.outbound.CallEnded;
import dev.postern.outbound.ProviderClient;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Requests that the controller makes for a Team. They pass the address guard, and carry no credential of a provider. */
@Path("/v1")
public final class PlainRequestResource {
    private static final int MAX_DOCUMENT_BYTES = 16_384;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Vertx vertx;
    private final Capacity capacity;
    private final ProviderClient receivers;
    private final Exchange exchange;

    PlainRequestResource(Vertx vertx, Capacity capacity, ProviderClient receivers, Exchange exchange) {
        this.vertx = vertx;
        this.capacity = capacity;
        this.receivers = receivers;
        this.exchange = exchange;
    }

    /** The reply is not passed on. */
    @POST
    @Path("notifications")
    @Endpoint(name = "notification.send", callers = Caller.CONTROLLER, mutates = true)
    public Uni<JsonNode> send(JsonBody body) {
        Members given = body.members("team", "frame");
        return send(
                new TeamId(given.text("team")),
                FetchFrame.parse(given.object("frame")),
                response -> result(response.status() / 100 == 2, "answered " + response.status()));
    }

    /** An OAuth client's metadata document, as the {@code result}. */
    @POST
    @Path("client-documents")
    @Endpoint(name = "client.read", callers = Caller.CONTROLLER)
    public Uni<JsonNode> readClient(JsonBody body) {
        Members given = body.members("team", "url");
        return send(
                new TeamId(given.text("team")),
                FetchFrame.parse(FetchFrame.of(
                        "GET", given.text("url"), List.of(new Header("Accept", "application/json")), new byte[0])),
                response -> {
                    byte[] document = response.status() == 200 && response.bodySize() <= MAX_DOCUMENT_BYTES
                            ? response.screen(HeldValues.NONE, "").body()
                            : new byte[0];
                    return document.length > 0 && document.length <= MAX_DOCUMENT_BYTES
                            ? result(true, new String(document, UTF_8))
                            : result(
                                    false,
                                    "it answered " + response.status() + ", and not with a document of up to 16 KiB");
                });
    }

    private Uni<JsonNode> send(TeamId team, ProviderRequest request, Function<ProviderResponse, JsonNode> reading) {
        exchange.about(team + "/" + request.host());
        CallDeadline deadline = new CallDeadline(vertx.getOrCreateContext(), PATIENCE);
        return Uni.createFrom()
                .completionStage(capacity.run(team, deadline, () -> receivers.send(team.value(), request, deadline))
                        .map(reading)
                        .recover(failure -> failure instanceof CallEnded ended
                                ? Future.succeededFuture(
                                        result(false, ended.report().reason()))
                                : Future.failedFuture(failure))
                        .andThen(ended -> deadline.release())
                        .toCompletionStage());
    }

    private static JsonNode result(boolean delivered, String result) {
        return StrictJson.object().put("delivered", delivered).put("result", result);
    }
}
