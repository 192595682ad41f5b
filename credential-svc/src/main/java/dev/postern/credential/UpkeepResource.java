package dev.postern.credential;

import static dev.postern.service.access.Caller.CONTROLLER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.oauth.Disconnector;
import dev.postern.database.Database;
import dev.postern.database.events.Outbox;
import dev.postern.database.keys.Resealer;
import dev.postern.service.access.Endpoint;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** This Service's part in what the operator asks of the whole Space. */
@Path("/v1")
public final class UpkeepResource {
    private final Database database;
    private final Resealer resealer;
    private final Disconnector grants;
    private final Outbox outbox;

    UpkeepResource(Database database, Resealer resealer, Disconnector grants, Outbox outbox) {
        this.outbox = outbox;
        this.database = database;
        this.resealer = resealer;
        this.grants = grants;
    }

    @POST
    @Path("keys/reseal")
    @Endpoint(name = "key.reseal", callers = CONTROLLER, mutates = true)
    public JsonNode reseal() {
        return resealer.reseal();
    }

    /** Removes a Team's Stored Inputs, OAuth grants and waiting events. Its credential sets go when its Capsule is finalized. */
    @DELETE
    @Path("teams/{team}")
    @Endpoint(name = "team.purge", callers = CONTROLLER, mutates = true)
    public JsonNode purge(String team) {
        TeamId owner = new TeamId(team);
        grants.forget(owner);
        int removed = database.awaitStatement(
                session -> session.createMutationQuery("delete SealedInput where key.team = :team")
                        .setParameter("team", owner.value())
                        .executeUpdate());
        outbox.purge(owner);
        return StrictJson.object().put("removed", removed);
    }
}
