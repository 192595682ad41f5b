package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.ControllerConfig;
import dev.postern.controller.team.IssuedToken;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.ClientConfiguration;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** The Team's tokens, and how an agent connects. A token's value is in the one answer that makes it. */
@Path("/admin/teams/{team}/agents")
public final class AgentPages {
    private final Pages pages;
    private final Tokens tokens;
    private final ControllerConfig config;
    private final Visit visit;
    private final Exchange exchange;

    AgentPages(Pages pages, Tokens tokens, ControllerConfig config, Visit visit, Exchange exchange) {
        this.exchange = exchange;
        this.visit = visit;
        this.pages = pages;
        this.tokens = tokens;
        this.config = config;
    }

    @GET
    @Operation(name = "token.list", callers = CAPTAIN)
    public Response show(String team) {
        return page(team, StrictJson.object());
    }

    @POST
    @Path("tokens")
    @Operation(name = "token.create", callers = CAPTAIN, mutates = true)
    public Response create(String team, JsonBody body) {
        visit.requireRecentProof();
        IssuedToken token = tokens.issue(visit.team(), new Form(body).text("role"));
        exchange.about(team + "/" + token.id());
        return page(team, token.toJson());
    }

    @POST
    @Path("tokens/{id}/rotate")
    @Operation(name = "token.rotate", callers = CAPTAIN, mutates = true)
    public Response rotate(String team, String id, JsonBody body) {
        visit.requireRecentProof();
        return page(
                team,
                tokens.rotate(visit.team(), id, Optional.of(new Form(body).revision()))
                        .toJson());
    }

    @POST
    @Path("tokens/{id}/revoke")
    @Operation(name = "token.revoke", callers = CAPTAIN, mutates = true)
    public JsonNode revoke(String team, String id) {
        tokens.revoke(new TeamId(team), id);
        return pages.next("/agents", "revoked");
    }

    private Response page(String team, JsonNode issued) {
        boolean forBrain = issued.path("role").asText().equals(BRAIN);
        ObjectNode data = StrictJson.object()
                .put("for_brain", forBrain)
                .put(
                        "configuration",
                        ClientConfiguration.of(
                                        config.publicUrl().resolve("/v1/teams/" + team + "/mcp"),
                                        new Secret(
                                                forBrain ? issued.path("token").asText() : "BRAIN_TOKEN"))
                                .toPrettyString());
        data.putArray("tokens")
                .addAll(tokens.list(visit.team()).stream()
                        .map(token -> token.toJson().put("revision", token.revision()))
                        .toList());
        return pages.show("agents", data.set("issued", issued));
    }
}
