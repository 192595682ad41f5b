package dev.postern.controller.upkeep;

import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Endpoint;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;

/** Where the operator deletes a Team. Success means that nothing of it is left, whether or not it existed. */
@Path("/v1/teams/{team}")
public final class DeletionResource {
    private final TeamDeletion deletion;

    DeletionResource(TeamDeletion deletion) {
        this.deletion = deletion;
    }

    @DELETE
    @Endpoint(name = "team.delete", callers = OPERATOR, mutates = true)
    public JsonNode delete(String team) {
        deletion.delete(new TeamId(team));
        return StrictJson.object().put("team", team).put("status", "deleted");
    }
}
