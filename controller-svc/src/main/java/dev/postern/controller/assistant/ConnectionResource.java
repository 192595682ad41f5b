package dev.postern.controller.assistant;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ConnectionListView;
import dev.postern.api.ConnectionView;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.Members;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;

/** A Team's connections. Values go in and never come out. */
@Path("/v1/teams/{team}/connections")
public final class ConnectionResource {
    private final Teams teams;
    private final Connections connections;
    private final Exchange exchange;

    ConnectionResource(Teams teams, Connections connections, Exchange exchange) {
        this.teams = teams;
        this.connections = connections;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(
            name = "connection.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new ConnectionListView(connections.all(teams.existing(team))).toJson();
    }

    @POST
    @Endpoint(
            name = "connection.create",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode create(String team, JsonBody body) {
        Members request = body.members("name", "kind", "hosts", "values");
        ConnectionView created = connections.create(
                teams.existing(team),
                request.text("name"),
                ConnectionKind.named(request.optionalText("kind").orElse("token")),
                request.texts("hosts"),
                request.object("values"));
        exchange.about(team + "/" + created.id());
        return created.toJson();
    }

    @PUT
    @Path("{id}")
    @Endpoint(
            name = "connection.rotate",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rotate(String team, String id, JsonBody body) {
        Members request = body.members("values", "expected_generation");
        return connections
                .rotate(teams.existing(team), id, request.object("values"), generation(request))
                .toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "connection.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String id, JsonBody body) {
        return connections
                .remove(teams.existing(team), id, generation(body.members("expected_generation")))
                .toJson();
    }

    @POST
    @Path("{id}/verify")
    @Endpoint(
            name = "connection.verify",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode verify(String team, String id, JsonBody body) {
        return connections
                .verify(teams.existing(team), id, body.members("path").optionalText("path"))
                .toJson();
    }

    private static long generation(Members request) {
        return request.integer("expected_generation", 1, Long.MAX_VALUE);
    }
}
