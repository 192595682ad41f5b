package dev.postern.contract.artifact;

import static dev.postern.service.access.Caller.CONTROLLER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Endpoint;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.Path;

/** This Service's part in deleting a Team. */
@Path("/v1/teams/{team}")
public final class PurgeResource {
    private final ArtifactStore store;

    PurgeResource(ArtifactStore store) {
        this.store = store;
    }

    @DELETE
    @Endpoint(name = "team.purge", callers = CONTROLLER, mutates = true)
    public JsonNode purge(String team) {
        return StrictJson.object().put("removed", store.purge(new TeamId(team)));
    }
}
