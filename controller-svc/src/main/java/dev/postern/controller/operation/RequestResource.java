package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.RequestListView;
import dev.postern.api.Views;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;

/** Where a Captain or an approver sees and answers what waits. A Brain token reaches none of it. */
@Path("/v1/teams/{team}/requests")
public final class RequestResource {
    private final Teams teams;
    private final Inbox inbox;

    RequestResource(Teams teams, Inbox inbox) {
        this.teams = teams;
        this.inbox = inbox;
    }

    @GET
    @Endpoint(
            name = "request.list",
            callers = {Caller.APPROVER, CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new RequestListView(inbox.list(teams.existing(team))).toJson();
    }

    @GET
    @Path("{id}")
    @Endpoint(
            name = "request.read",
            callers = {Caller.APPROVER, CAPTAIN, OPERATOR})
    public JsonNode read(String team, String id) {
        return inbox.read(new TeamId(team), id).toJson();
    }

    @POST
    @Path("{id}")
    @Endpoint(
            name = "request.answer",
            callers = {Caller.APPROVER, CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode answer(String team, String id, @MaxBytes(Inbox.MAX_ANSWER_BYTES) JsonBody body) {
        Members answer = body.members("value", "operation_id");
        return inbox.answer(new TeamId(team), id, answer.any("value"), answer.optionalText("operation_id"))
                .toJson();
    }

    @GET
    @Path("{id}/rule")
    @Endpoint(
            name = "rule.propose",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode similar(String team, String id, @QueryParam("until") @DefaultValue("8h") String until) {
        return Views.of(inbox.similar(new TeamId(team), id, until)).toJson();
    }
}
