package dev.postern.controller.team;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.SettingsUpdateRequestView;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** A Team's settings. */
@Path("/v1/teams/{team}/settings")
public final class SettingsResource {
    private final Teams teams;

    SettingsResource(Teams teams) {
        this.teams = teams;
    }

    @GET
    @Endpoint(
            name = "settings.read",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode read(String team) {
        return teams.get(new TeamId(team)).view().toJson();
    }

    @PATCH
    @Endpoint(
            name = "settings.update",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode update(String team, JsonBody body) {
        Members request = body.members("locale", "confirm_mutating", "request_lifetime", "keep_inputs");
        SettingsUpdateRequestView changes = new SettingsUpdateRequestView(
                request.optionalText("locale"),
                request.optionalBool("confirm_mutating"),
                request.optionalText("request_lifetime"),
                request.optionalBool("keep_inputs"));
        return teams.update(new TeamId(team), changes, Optional.empty()).view().toJson();
    }
}
