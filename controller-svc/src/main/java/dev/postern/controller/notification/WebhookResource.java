package dev.postern.controller.notification;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Where a Team's people are told that a request waits. */
@Path("/v1/teams/{team}/webhooks")
public final class WebhookResource {
    private final Teams teams;
    private final Webhooks webhooks;

    WebhookResource(Teams teams, Webhooks webhooks) {
        this.teams = teams;
        this.webhooks = webhooks;
    }

    @GET
    @Endpoint(
            name = "webhook.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return webhooks.list(teams.existing(team)).toJson();
    }

    @POST
    @ResponseStatus(201)
    @Endpoint(
            name = "webhook.add",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode add(String team, JsonBody body) {
        Members request = body.members("url", "format");
        return webhooks.add(new TeamId(team), new Secret(request.text("url")), request.optionalText("format"))
                .toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "webhook.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String id) {
        webhooks.remove(new TeamId(team), id);
        return list(team);
    }

    @POST
    @Path("{id}/test")
    @Endpoint(
            name = "webhook.test",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode test(String team, String id) {
        return webhooks.test(new TeamId(team), id).toJson();
    }
}
