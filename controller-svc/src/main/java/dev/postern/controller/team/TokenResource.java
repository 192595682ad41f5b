package dev.postern.controller.team;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;
import org.jboss.resteasy.reactive.ResponseStatus;

/** A Team's tokens. A value is shown once, when it is made. */
@Path("/v1/teams/{team}/tokens")
public final class TokenResource {
    private final Teams teams;
    private final Tokens tokens;
    private final Exchange exchange;

    TokenResource(Teams teams, Tokens tokens, Exchange exchange) {
        this.teams = teams;
        this.tokens = tokens;
        this.exchange = exchange;
    }

    @GET
    @Operation(
            name = "token.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        ArrayNode listed = StrictJson.array();
        tokens.list(teams.existing(team)).forEach(token -> listed.add(token.toJson()));
        return StrictJson.object().set("tokens", listed);
    }

    @POST
    @ResponseStatus(201)
    @Operation(
            name = "token.create",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode create(String team, JsonBody body) {
        String role = body.members("role").text("role");

        IssuedToken token = tokens.issue(teams.existing(team), role);
        exchange.about(team + "/" + token.id());
        return token.toJson();
    }

    @POST
    @Path("{id}/rotate")
    @Operation(
            name = "token.rotate",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rotate(String team, String id) {
        return tokens.rotate(new TeamId(team), id, Optional.empty()).toJson();
    }

    @DELETE
    @Path("{id}")
    @Operation(
            name = "token.revoke",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode revoke(String team, String id) {
        tokens.revoke(new TeamId(team), id);
        return StrictJson.object().put("id", id).put("status", "revoked");
    }
}
