package dev.postern.controller.driver;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

/** A Captain's view of the Space's Services, and of the Team's credential sets in each. */
@Path("/v1/capsules/{team}/drivers")
public final class DriverResource {
    private final Teams teams;
    private final CredentialSets sets;

    DriverResource(Teams teams, CredentialSets sets) {
        this.teams = teams;
        this.sets = sets;
    }

    @GET
    @Endpoint(
            name = "service.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        teams.existing(team);
        return sets.services().toJson();
    }

    @GET
    @Path("{service}")
    @Endpoint(
            name = "service.read",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode read(String team, String service) {
        return sets.read(teams.existing(team), service).view().toJson();
    }

    @POST
    @Path("{service}/credentials")
    @Endpoint(
            name = "credential.create",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode create(String team, String service, JsonBody body) {
        Members request = body.members("profile_id", "label", "values", "idempotency_key");
        return sets.create(teams.existing(team), service, values(request), request.text("idempotency_key"))
                .toJson();
    }

    @POST
    @Path("{service}/credentials/{id}/verify")
    @Endpoint(
            name = "credential.verify",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode verify(String team, String service, String id, JsonBody body) {
        body.members();
        return sets.verify(teams.existing(team), service, id).toJson();
    }

    @PUT
    @Path("{service}/credentials/{id}")
    @Endpoint(
            name = "credential.rotate",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rotate(String team, String service, String id, JsonBody body) {
        Members request = body.members("profile_id", "label", "values", "expected_generation");
        return sets.rotate(teams.existing(team), service, id, values(request), generation(request))
                .toJson();
    }

    @DELETE
    @Path("{service}/credentials/{id}")
    @Endpoint(
            name = "credential.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String service, String id, JsonBody body) {
        return sets.remove(teams.existing(team), service, id, generation(body.members("expected_generation")))
                .toJson();
    }

    @POST
    @Path("{service}/credentials/{id}/use")
    @Endpoint(
            name = "credential.use",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode use(String team, String service, String id) {
        return sets.use(teams.existing(team), service, id).toJson();
    }

    private static CredentialSets.Values values(Members request) {
        return new CredentialSets.Values(request.text("profile_id"), request.text("label"), request.object("values"));
    }

    private static long generation(Members request) {
        return request.integer("expected_generation", 1, Long.MAX_VALUE);
    }
}
