package dev.postern.controller.driver;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Relays what {@code shimpz.postgresql/v1} offers a Capsule. Dropping the Capsule itself is Team deletion's job. */
@Path("/v1/capsules/{team}/drivers/{service}/databases")
public final class DatabaseResource {
    private final ServiceCalls calls;
    private final ServicePrincipals principals;

    DatabaseResource(ServiceCalls calls, ServicePrincipals principals) {
        this.calls = calls;
        this.principals = principals;
    }

    @POST
    @Path("provision")
    @Endpoint(
            name = "capsule.provision",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode provision(String team, String service) {
        ServiceCall call = calls.to(team, service, "capsule.provision");
        return ServiceCall.only(principals.provision(call.team(), call.driver()), "database_url", "trace_id");
    }

    @POST
    @Path("create")
    @Endpoint(
            name = "capsule.app.create",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode create(String team, String service, JsonBody body) {
        return ServiceCall.only(app(team, service, "create", body), "database_url", "created", "trace_id");
    }

    @POST
    @Path("drop")
    @Endpoint(
            name = "capsule.app.drop",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode drop(String team, String service, JsonBody body) {
        return ServiceCall.only(app(team, service, "drop", body), "dropped", "already_absent", "trace_id");
    }

    private JsonNode app(String team, String service, String verb, JsonBody body) {
        JsonNode request = StrictJson.object()
                .put("capsule_id", team)
                .put("app_id", body.members("app_id").text("app_id"));
        ServiceCall call = calls.to(team, service, "capsule.app." + verb);
        return call.driver().client().call("POST", "/v1/capsules/apps/" + verb, call.principal(), request);
    }
}
