package dev.postern.controller.secret;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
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
    @Operation(
            name = "input.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team, String assistant) {
        return storedInputs.describe(install(team, assistant));
    }

    @PUT
    @Path("{id}")
    @Operation(
            name = "input.write",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode write(String team, String assistant, String id, JsonBody body) {
        Members request = body.members("value", "expected_generation");
        StoredInputs.Saved saved = storedInputs.write(
                install(team, assistant), id, new Secret(request.text("value")), expectedGeneration(request));
        ObjectNode status = StoredInputs.status(id, Optional.of(saved.generation()));
        return saved.warnings().isEmpty() ? status : status.set("warnings", StrictJson.strings(saved.warnings()));
    }

    @DELETE
    @Path("{id}")
    @Operation(
            name = "input.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String assistant, String id, JsonBody body) {
        storedInputs.remove(install(team, assistant), id, expectedGeneration(body.members("expected_generation")));
        return StoredInputs.status(id, Optional.empty());
    }

    private Install install(String team, String assistant) {
        return installs.require(new TeamId(team), assistant);
    }

    private static Optional<Long> expectedGeneration(Members request) {
        return request.optionalInteger("expected_generation", 0, Long.MAX_VALUE);
    }
}
