package dev.postern.credential.input;

import static dev.postern.service.access.Caller.CONTROLLER;
import static dev.postern.service.access.Caller.EGRESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.crypto.UnauthenticEnvelopeException;
import dev.postern.database.keys.Keys;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;
import java.util.Set;

/** Stored Inputs: the controller writes, lists and removes them, and only egress-svc opens them. */
@Path("/v1/teams/{team}/assistants/{assistant}/stored-inputs")
public final class InputResource {

    private final InputStore store;
    private final Keys keys;

    InputResource(InputStore store, Keys keys) {
        this.store = store;
        this.keys = keys;
    }

    @PUT
    @Path("{id}")
    @Endpoint(name = "input.write", callers = CONTROLLER, mutates = true)
    public Uni<JsonNode> write(String team, String assistant, String id, JsonBody body) {
        InputKey key = InputKey.of(InputOwner.of(team, assistant), id);
        Members request = body.members("host", "value", "expected_generation");
        String host = request.text("host");
        if (!Grammar.isAuthority(host)) {
            throw new InvalidValueException("\"host\" must be a host name, with or without a port");
        }
        Grammar.STORED_VALUE.fault(request.text("value")).ifPresent(fault -> {
            throw new InvalidValueException("\"value\" " + fault);
        });
        return store.write(key, host, new Secret(request.text("value")), expectedGeneration(request))
                .map(generation -> summary(id, host, generation));
    }

    @GET
    @Endpoint(name = "input.list", callers = CONTROLLER)
    public Uni<JsonNode> list(String team, String assistant) {
        return store.held(InputOwner.of(team, assistant)).map(inputs -> {
            ArrayNode listed = StrictJson.array();
            inputs.forEach(input -> listed.add(summary(input.key.id(), input.host, input.generation)));
            return StrictJson.object().set("stored_inputs", listed);
        });
    }

    @DELETE
    @Path("{id}")
    @Endpoint(name = "input.remove", callers = CONTROLLER, mutates = true)
    public Uni<JsonNode> remove(String team, String assistant, String id, JsonBody body) {
        InputKey key = InputKey.of(InputOwner.of(team, assistant), id);
        return store.remove(key, expectedGeneration(body.members("expected_generation")))
                .map(removed -> StrictJson.object().put("id", id));
    }

    @DELETE
    @Endpoint(name = "input.purge", callers = CONTROLLER, mutates = true)
    public Uni<JsonNode> purge(String team, String assistant) {
        return store.purge(InputOwner.of(team, assistant))
                .map(count -> StrictJson.object().put("removed", count));
    }

    // Shares its path with "{id}" so that it does not shadow a Stored Input named "open".
    @POST
    @Path("{id:open}")
    @Endpoint(name = "input.open", callers = EGRESS)
    public Uni<JsonNode> open(String team, String assistant, JsonBody body) {
        Set<Wanted> wanted = body.members("inputs").array("inputs").stream()
                .map(input -> Members.of(input, "id", "host"))
                .map(input -> new Wanted(input.text("id"), input.text("host")))
                .collect(toSet());
        return store.held(InputOwner.of(team, assistant)).map(inputs -> {
            ArrayNode values = StrictJson.array();
            inputs.stream()
                    .filter(input -> wanted.contains(new Wanted(input.key.id(), input.host)))
                    .forEach(input -> values.addObject()
                            .put("id", input.key.id())
                            .put("generation", input.generation)
                            .put("value", valueOf(input).reveal()));
            return StrictJson.object().set("values", values);
        });
    }

    private Secret valueOf(SealedInput input) {
        try {
            return new Secret(new String(input.open(keys), UTF_8));
        } catch (UnauthenticEnvelopeException e) {
            throw new ProblemException(
                    503,
                    "credential-unauthentic",
                    "Stored Input " + input.key.id() + " cannot be opened: " + e.getMessage() + ". Set it again.");
        }
    }

    private static Optional<Long> expectedGeneration(Members request) {
        return request.optionalInteger("expected_generation", 0, Long.MAX_VALUE);
    }

    private static ObjectNode summary(String id, String host, long generation) {
        return StrictJson.object().put("id", id).put("host", host).put("generation", generation);
    }

    private record Wanted(String id, String host) {}
}
