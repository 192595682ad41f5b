package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.PeerUnavailableException;
import dev.postern.service.peer.Peers;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.call.BinaryMessage;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Screening;
import dev.postern.spec.json.StrictJson;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;

/** egress-svc, which makes an attempt's provider calls and screens its terminal frame. */
@Singleton
final class Egress {
    /** egress-svc cuts a call at the deadline itself; this leaves it time to say whether the call had left. */
    private static final Duration REPORTING_TIME = Duration.ofSeconds(1);

    private final Peer egress;

    Egress(Peers peers) {
        this.egress = peers.named("egress");
    }

    CallReport relay(AttemptContext context, int ordinal, Duration remaining, JsonNode frame) {
        ObjectNode request =
                request(context, frame).put("ordinal", ordinal).put("remaining_ms", remaining.toMillis() + 1);
        boolean binary = FetchFrame.isBinary(frame);
        try {
            return CallReport.fromJson(BinaryMessage.read(
                    egress.send(
                                    HttpMethod.POST,
                                    binary ? "/v1/calls/binary" : "/v1/calls?reply=bytes",
                                    binary ? BinaryMessage.MEDIA_TYPE : "application/json",
                                    BinaryMessage.write(request, "frame"),
                                    remaining.plus(REPORTING_TIME))
                            .await()
                            .indefinitely(),
                    "reply"));
        } catch (PeerUnavailableException e) {
            return CallReport.error(e.mayHaveRun() ? CallOutcome.FAILED : CallOutcome.UNAVAILABLE, e.detail());
        }
    }

    Screening screen(AttemptContext context, JsonNode frame) {
        return Screening.fromJson(egress.send(HttpMethod.POST, "/v1/frames", request(context, frame))
                .await()
                .indefinitely());
    }

    private static ObjectNode request(AttemptContext context, JsonNode frame) {
        ObjectNode request = StrictJson.object().set("grant", context.toJson());
        return request.set("frame", frame);
    }
}
