package dev.postern.controller.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Admission;
import dev.postern.service.access.Exchange;
import dev.postern.service.discovery.Stopping;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Tells a listening client when its tools have changed. Any replica may have made the change, so each stream asks the database. */
@Singleton
final class ListChanges {
    private static final Duration PAUSE = Duration.ofSeconds(3);
    private static final String SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";

    /** Each stream holds a worker thread. */
    private final FairPool<TeamId> streams = new FairPool<>(256, 16);

    private final Tools tools;
    private final Tokens tokens;
    private final Admission admission;
    private final Exchange exchange;
    private final Stopping stopping;

    ListChanges(Tools tools, Tokens tokens, Admission admission, Exchange exchange, Stopping stopping) {
        this.tools = tools;
        this.tokens = tokens;
        this.admission = admission;
        this.exchange = exchange;
        this.stopping = stopping;
    }

    /** {@code subscription} is the request that opens the stream, in the revision that has one. */
    Response stream(TeamId team, Optional<RpcMessage> subscription) {
        admission.moveTo(streams, team);
        Requester requester = Requester.of(exchange);
        boolean wanted = subscription
                .map(request ->
                        request.params().at("/notifications/toolsListChanged").asBoolean())
                .orElse(true);
        Object first = tools.version(team, requester.caller());
        ObjectNode params = StrictJson.object();
        subscription.ifPresent(request -> params.putObject("_meta").set(SUBSCRIPTION, request.id()));
        StreamingOutput events = out -> {
            try {
                ObjectNode agreed = wanted ? StrictJson.object().put("toolsListChanged", true) : StrictJson.object();
                send(
                        out,
                        subscription.map(request -> notification(
                                "notifications/subscriptions/acknowledged",
                                params.deepCopy().set("notifications", agreed))));
                for (Object seen = first; !stopping.isStopping(); ) {
                    LockSupport.parkNanos(PAUSE.toNanos());
                    tokens.requireValid(requester);
                    Object now = tools.version(team, requester.caller());
                    send(
                            out,
                            wanted && !now.equals(seen)
                                    ? Optional.of(notification("notifications/tools/list_changed", params))
                                    : Optional.empty());
                    seen = now;
                }
            } catch (IOException | ProblemException ended) {
                // The client has left, or must connect again and will then learn why.
            }
        };
        return Response.ok(events, MediaType.SERVER_SENT_EVENTS)
                .header("X-Accel-Buffering", "no")
                .build();
    }

    private static JsonNode notification(String method, JsonNode params) {
        return StrictJson.object().put("jsonrpc", "2.0").put("method", method).set("params", params);
    }

    /** A comment in place of a message keeps proxies patient, and shows whether the client is still there. */
    private static void send(OutputStream out, Optional<JsonNode> message) throws IOException {
        out.write(message.map(json -> "data: " + json + "\n\n").orElse(":\n\n").getBytes(UTF_8));
        out.flush();
    }
}
