package dev.postern.controller.upkeep;

import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.database.keys.Resealer;
import dev.postern.service.access.Endpoint;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.spec.json.StrictJson;
import io.vertx.core.http.HttpMethod;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** One slice of a key rotation, in both Services that seal. The operator repeats it until only active keys are in use. */
@Path("/v1/keys/reseal")
public final class KeyResource {
    private final Resealer resealer;
    private final Peer credentials;

    KeyResource(Resealer resealer, Peers peers) {
        this.resealer = resealer;
        this.credentials = peers.named("credential");
    }

    @POST
    @Endpoint(name = "key.reseal", callers = OPERATOR, mutates = true)
    public JsonNode reseal() {
        ObjectNode report = StrictJson.object().set("controller", resealer.reseal());
        return report.set(
                "credential",
                credentials
                        .send(HttpMethod.POST, "/v1/keys/reseal", StrictJson.object())
                        .await()
                        .indefinitely());
    }
}
