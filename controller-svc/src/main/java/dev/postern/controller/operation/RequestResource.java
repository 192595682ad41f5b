package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Entries;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where a Captain sees and answers what waits. A Brain token reaches none of it. */
@Path("/v1/teams/{team}/requests")
public final class RequestResource {

    /** The longest text answer, with every character escaped. */
    public static final int MAX_BODY_BYTES = 262_144;

    private final Teams teams;
    private final Entries entries;
    private final Operations operations;
    private final RequestViews views;
    private final Answers answers;

    RequestResource(Teams teams, Entries entries, Operations operations, RequestViews views, Answers answers) {
        this.teams = teams;
        this.entries = entries;
        this.operations = operations;
        this.views = views;
        this.answers = answers;
    }

    @GET
    @Operation(
            name = "request.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        ArrayNode requests = StrictJson.array();
        entries.page(Selection.waiting(teams.existing(team)), Optional.empty(), Journal.MAX_WAITING).stream()
                .map(operations::current)
                .filter(entry -> entry.status() == Status.WAITING)
                .forEach(entry -> requests.add(views.describe(entry)));
        return StrictJson.object().set("requests", requests);
    }

    @GET
    @Path("{id}")
    @Operation(
            name = "request.read",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode read(String team, String id) {
        return views.describe(waiting(team, id));
    }

    @POST
    @Path("{id}")
    @Operation(
            name = "request.answer",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode answer(String team, String id, @MaxBytes(MAX_BODY_BYTES) JsonBody body) {
        Members answer = body.members("value", "operation_id");
        JsonNode value = answer.any("value");
        Entry waiting = waiting(team, id);
        String operation = waiting.id().toString();
        if (!answer.optionalText("operation_id").orElse(operation).equals(operation)) {
            throw new ProblemException(409, "operation-mismatch", "The request belongs to another operation.");
        }
        try {
            boolean denied = value.isBoolean() && !value.booleanValue();
            List<String> warnings = new ArrayList<>();
            ObjectNode answered =
                    operations.describe(denied ? answers.deny(waiting) : answers.accept(waiting, value, warnings::add));
            return warnings.isEmpty() ? answered : answered.set("warnings", StrictJson.strings(warnings));
        } catch (SupersededException answeredMeanwhile) {
            throw notOpen();
        }
    }

    /** For the Admin, the only origin at which a passkey works. */
    public JsonNode challenge(String team, String id) {
        return answers.challenge(waiting(team, id));
    }

    private Entry waiting(String team, String id) {
        return entries.byRequest(new TeamId(team), id)
                .map(operations::current)
                .filter(entry -> entry.requestId().map(Object::toString).equals(Optional.of(id)))
                .orElseThrow(RequestResource::notOpen);
    }

    private static ProblemException notOpen() {
        return new ProblemException(
                404,
                "request-not-found",
                "No such request is open; it may have been answered, or have expired. `postern request list` shows the open ones.");
    }
}
