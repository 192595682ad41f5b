package dev.postern.credential.capsule;

import static dev.postern.service.access.Caller.CONTROLLER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Principal management. The provisioner is the controller. */
@Path("/v1/capsules")
public final class CapsuleResource {
    private final Capsules capsules;
    private final Exchange exchange;

    CapsuleResource(Capsules capsules, Exchange exchange) {
        this.capsules = capsules;
        this.exchange = exchange;
    }

    @POST
    @Path("provision")
    @Endpoint(name = "capsule.provision", callers = CONTROLLER, mutates = true, implied = true)
    public JsonNode provision(JsonBody body) {
        Members request = body.members("capsule_id", "principal_token");
        capsules.provision(
                capsule(request), Secret.token(request.text("principal_token")).digest());
        return StrictJson.object().put("status", "active");
    }

    @POST
    @Path("retire")
    @Endpoint(name = "capsule.retire", callers = CONTROLLER, mutates = true, implied = true)
    public JsonNode retire(JsonBody body) {
        capsules.retire(capsule(body.members("capsule_id")));
        return StrictJson.object().put("status", "retired");
    }

    @POST
    @Path("finalize")
    @Endpoint(name = "capsule.finalize", callers = CONTROLLER, mutates = true, implied = true)
    public JsonNode purge(JsonBody body) {
        capsules.purge(capsule(body.members("capsule_id")));
        return StrictJson.object().put("status", "finalized");
    }

    private TeamId capsule(Members request) {
        TeamId capsule = new TeamId(request.text("capsule_id"));
        exchange.about(capsule.value());
        return capsule;
    }
}
