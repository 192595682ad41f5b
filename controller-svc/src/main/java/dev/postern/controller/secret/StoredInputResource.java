package dev.postern.controller.secret;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** Where a Captain sets Stored Inputs. They are write-only: no route returns a value. */
@Path("/v1/teams/{team}/assistants/{assistant}/stored-inputs")
public final class StoredInputResource {
    private final Installs installs;
    private final StoredInputs storedInputs;

    StoredInputResource(Installs installs, StoredInputs storedInputs) {
        this.installs = installs;
        this.storedInputs = storedInputs;
    }

    @GET
    @Endpoint(
            name = "input.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team, String assistant) {
        return storedInputs.describe(install(team, assistant)).toJson();
    }

    @PUT
    @Path("{id}")
    @Endpoint(
            name = "input.write",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode write(String team, String assistant, String id, JsonBody body) {
        Members request = body.members("value", "expected_generation");
        return storedInputs
                .write(install(team, assistant), id, new Secret(request.text("value")), expectedGeneration(request))
                .toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "input.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String assistant, String id, JsonBody body) {
        return storedInputs
                .remove(install(team, assistant), id, expectedGeneration(body.members("expected_generation")))
                .toJson();
    }

    private Install install(String team, String assistant) {
        return installs.require(new TeamId(team), assistant);
    }

    private static Optional<Long> expectedGeneration(Members request) {
        return request.optionalInteger("expected_generation", 0, Long.MAX_VALUE);
    }
}
