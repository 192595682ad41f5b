package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.outbound.CallDeadline;
import dev.postern.outbound.CallEnded;
import dev.postern.outbound.ProviderClient;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;

/** Sends a Team's notifications. They carry no credential of a provider, and their replies are not passed on. */
@Path("/v1/notifications")
public final class NotificationResource {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Vertx vertx;
    private final Capacity capacity;
    private final ProviderClient receivers;
    private final Exchange exchange;

    NotificationResource(Vertx vertx, Capacity capacity, ProviderClient receivers, Exchange exchange) {
        this.vertx = vertx;
        this.capacity = capacity;
        this.receivers = receivers;
        this.exchange = exchange;
    }

    @POST
    @Endpoint(name = "notification.send", callers = Caller.CONTROLLER, mutates = true)
    public Uni<JsonNode> send(JsonBody body) {
        Members given = body.members("team", "frame");
        TeamId team = new TeamId(given.text("team"));
        ProviderRequest request = FetchFrame.parse(given.object("frame"));
        exchange.about(team + "/" + request.host());
        CallDeadline deadline = new CallDeadline(vertx.getOrCreateContext(), PATIENCE);
        return Uni.createFrom()
                .completionStage(capacity.run(team, deadline, () -> receivers.send(team.value(), request, deadline))
                        .map(response -> result(response.status() / 100 == 2, "answered " + response.status()))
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
