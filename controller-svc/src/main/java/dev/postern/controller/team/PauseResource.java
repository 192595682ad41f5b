package dev.postern.controller.team;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.PauseView;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Stops one agent, or all of a Team's agents, without taking their tokens away. */
@Path("/v1/teams/{team}")
public final class PauseResource {
    private final Tokens tokens;
    private final Exchange exchange;

    PauseResource(Tokens tokens, Exchange exchange) {
        this.tokens = tokens;
        this.exchange = exchange;
    }

    @POST
    @Path("pause")
    @Endpoint(
            name = "agent.pause",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode pause(String team, JsonBody body) {
        return set(team, body, true);
    }

    @POST
    @Path("resume")
    @Endpoint(
            name = "agent.resume",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode resume(String team, JsonBody body) {
        return set(team, body, false);
    }

    private JsonNode set(String team, JsonBody body, boolean paused) {
        PauseView pause =
                tokens.setPaused(new TeamId(team), body.members("agent").optionalText("agent"), paused);
        exchange.concluded((paused ? "paused " : "resumed ") + pause.agent().orElse("the Team"));
        return pause.toJson();
    }
}
