package dev.postern.credential.oauth;

import static dev.postern.service.access.Caller.CONTROLLER;
import static dev.postern.service.access.Caller.EGRESS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Where the controller begins and finishes a connection for a Captain's browser. */
@Path("/v1/oauth")
public final class FlowResource {
    private final Adapters adapters;
    private final GrantConnector connector;
    private final Flows flows;
    private final Exchange exchange;

    FlowResource(Adapters adapters, GrantConnector connector, Flows flows, Exchange exchange) {
        this.adapters = adapters;
        this.connector = connector;
        this.flows = flows;
        this.exchange = exchange;
    }

    @GET
    @Path("adapters")
    @Endpoint(
            name = "adapter.list",
            callers = {CONTROLLER, EGRESS})
    public JsonNode adapters() {
        ArrayNode listed = StrictJson.array();
        adapters.providers().forEach(provider -> listed.add(provider.toJson()));
        return StrictJson.object().set("adapters", listed);
    }

    @POST
    @Path("authorizations")
    @Endpoint(name = "grant.authorize", callers = CONTROLLER, mutates = true)
    public JsonNode authorize(JsonBody body) {
        Members request = body.members("team", "kind", "owner", "id", "adapter", "scopes", "browser", "redirect_uri");
        GrantKey target =
                GrantKey.of(request.text("team"), request.text("kind"), request.text("owner"), request.text("id"));
        GrantKey.requireId(request.text("adapter"));
        exchange.about(target.toString());
        return StrictJson.object()
                .put(
                        "url",
                        connector.begin(
                                target,
                                request.text("adapter"),
                                request.texts("scopes"),
                                request.text("browser"),
                                request.text("redirect_uri")));
    }

    @POST
    @Path("redemptions")
    @Endpoint(name = "grant.redeem", callers = CONTROLLER, mutates = true)
    public JsonNode redeem(JsonBody body) {
        Members request = body.members("state", "code", "browser", "redirect_uri");
        FlowRow flow =
                flows.take(new Secret(request.text("state")), request.text("browser"), request.text("redirect_uri"));
        exchange.about(flow.target.toString());
        String code = request.optionalText("code")
                .orElseThrow(() -> new ProblemException(422, "consent-denied", "The provider gave no authorization."));
        connector.finish(flow, new Secret(code));
        return flow.target.toJson();
    }
}
