package dev.postern.credential.set;

import static dev.postern.service.access.Caller.CONTROLLER;
import static dev.postern.service.access.Caller.EGRESS;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.HeaderNames;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** A Team's connections: the controller manages them, and only egress-svc opens them. */
@Path("/v1/teams/{team}/connections")
public final class ConnectionSetResource {
    private final ConnectionSets connections;

    ConnectionSetResource(ConnectionSets connections) {
        this.connections = connections;
    }

    @GET
    @Endpoint(name = "connection.list", callers = CONTROLLER)
    public JsonNode list(String team) {
        return StrictJson.object()
                .set(
                        "connections",
                        StrictJson.array()
                                .addAll(connections.all(new TeamId(team)).stream()
                                        .map(ConnectionSetResource::describe)
                                        .toList()));
    }

    @POST
    @Endpoint(name = "connection.create", callers = CONTROLLER, mutates = true)
    public JsonNode create(String team, JsonBody body) {
        Members request = body.members("name", "kind", "hosts", "values");
        return describe(connections.create(
                new TeamId(team),
                request.text("name"),
                ConnectionKind.named(request.text("kind")),
                request.texts("hosts"),
                request.object("values")));
    }

    @PUT
    @Path("{id}")
    @Endpoint(name = "connection.rotate", callers = CONTROLLER, mutates = true)
    public JsonNode rotate(String team, String id, JsonBody body) {
        Members request = body.members("values", "expected_generation");
        return describe(connections.rotate(new TeamId(team), id, request.object("values"), generation(request)));
    }

    @DELETE
    @Path("{id}")
    @Endpoint(name = "connection.remove", callers = CONTROLLER, mutates = true)
    public JsonNode remove(String team, String id, JsonBody body) {
        return describe(connections.remove(new TeamId(team), id, generation(body.members("expected_generation"))));
    }

    @POST
    @Path("{id}/verify")
    @Endpoint(name = "connection.verify", callers = CONTROLLER)
    public JsonNode verify(String team, String id, JsonBody body) {
        Members request = body.members("path", "in_query", "slot", "scheme");
        if (request.optionalText("path").filter(path -> !path.startsWith("/")).isPresent()) {
            throw ProblemException.badRequest("The path must start with /.");
        }
        if (!request.text("slot")
                        .matches(request.bool("in_query") ? Grammar.UNRESERVED + "{1,64}" : HeaderNames.GRAMMAR)
                || HeaderNames.isTransport(request.text("slot"))) {
            throw ProblemException.badRequest("\"slot\" cannot carry a credential.");
        }
        SetRow row = connections.require(new TeamId(team), id);
        ConnectionCheck.Outcome outcome = connections.verify(
                row,
                request.optionalText("path"),
                new StoredInput.Slot(
                        request.bool("in_query") ? StoredInput.Location.QUERY : StoredInput.Location.HEADER,
                        request.text("slot")),
                request.optionalText("scheme"));
        return StrictJson.object()
                .put("generation", row.generation)
                .put("verdict", outcome.verdict())
                .put("detail", outcome.detail());
    }

    @POST
    @Path("{id}/open")
    @Endpoint(name = "connection.open", callers = EGRESS)
    public JsonNode open(String team, String id, JsonBody body) {
        return connections.open(new TeamId(team), id, body.members("host").text("host"));
    }

    private static long generation(Members request) {
        return request.integer("expected_generation", 1, Long.MAX_VALUE);
    }

    private static JsonNode describe(SetRow row) {
        ObjectNode json = row.meta()
                .retain("id", "generation", "updated_at")
                .put("name", row.label)
                .put("kind", row.profileId);
        Optional.ofNullable(row.usedAt)
                .ifPresent(time ->
                        json.put("used_at", time.truncatedTo(ChronoUnit.SECONDS).toString()));
        return json.set(
                "hosts", StrictJson.strings(List.of(requireNonNull(row.hosts).split(" ", -1))));
    }
}
