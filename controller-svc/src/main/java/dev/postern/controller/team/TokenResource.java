package dev.postern.controller.team;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.TokenListView;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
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
    @Endpoint(
            name = "token.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new TokenListView(tokens.list(teams.existing(team)).stream()
                        .map(Token::view)
                        .toList())
                .toJson();
    }

    @POST
    @ResponseStatus(201)
    @Endpoint(
            name = "token.create",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode create(String team, JsonBody body) {
        Members request = body.members("role", "name");
        IssuedToken token = tokens.issue(teams.existing(team), request.text("role"), request.optionalText("name"));
        exchange.about(team + "/" + token.id());
        return token.view().toJson();
    }

    @POST
    @Path("{id}/rotate")
    @Endpoint(
            name = "token.rotate",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rotate(String team, String id) {
        return tokens.rotate(new TeamId(team), id, Optional.empty()).view().toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "token.revoke",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode revoke(String team, String id) {
        tokens.revoke(new TeamId(team), id);
        return StrictJson.object().put("id", id).put("status", "revoked");
    }
}
