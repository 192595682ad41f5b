package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.BRAIN;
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
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What each operation did, what was refused, and why. */
@Path("/v1/teams/{team}/operations")
public final class OperationResource {
    private static final int MAX_PAGE = 100;

    private final Teams teams;
    private final Entries entries;
    private final Operations operations;
    private final Journal journal;
    private final Exchange exchange;

    OperationResource(Teams teams, Entries entries, Operations operations, Journal journal, Exchange exchange) {
        this.teams = teams;
        this.entries = entries;
        this.operations = operations;
        this.journal = journal;
        this.exchange = exchange;
    }

    @GET
    @Operation(
            name = "operation.list",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode list(
            String team,
            @QueryParam("status") Optional<String> status,
            @QueryParam("after") Optional<String> after,
            @QueryParam("limit") @DefaultValue("20") String limit) {
        Caller caller = exchange.caller();
        int size = number("limit", limit, 1, MAX_PAGE);
        List<Entry> page = entries.page(
                new Selection(
                        teams.existing(team),
                        status.map(OperationResource::status),
                        Optional.of(caller.id()).filter(id -> caller.role().equals(BRAIN)),
                        Optional.empty()),
                after.map(id -> find(team, id, Duration.ZERO)),
                size);
        ObjectNode json = StrictJson.object();
        ArrayNode listed = json.putArray("operations");
        page.forEach(entry -> listed.add(entry.toJson().<ObjectNode>without("result")));
        return page.size() < size
                ? json
                : json.put("next", page.get(size - 1).id().toString());
    }

    @GET
    @Path("{id}")
    @Operation(
            name = "operation.read",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode read(String team, String id, @QueryParam("wait") @DefaultValue("0") String wait) {
        return operations.describe(
                find(team, id, Duration.ofSeconds(number("wait", wait, 0, Operations.MAX_WAIT_SECONDS))));
    }

    @POST
    @Path("{id}/resolution")
    @Operation(
            name = "operation.resolve",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode resolve(String team, String id, JsonBody body) {
        String outcome = body.members("outcome").text("outcome");
        if (!outcome.equals("occurred") && !outcome.equals("not_occurred")) {
            throw ProblemException.badRequest("\"outcome\" must be occurred or not_occurred.");
        }
        Entry entry = find(team, id, Duration.ZERO);
        if (entry.status() != Status.UNCERTAIN) {
            throw new ProblemException(409, "operation-not-uncertain", "Only an uncertain operation can be resolved.");
        }
        journal.resolve(
                entry,
                outcome.equals("occurred"),
                Optional.empty(),
                exchange.caller().id());
        return operations.describe(entry);
    }

    private Entry find(String team, String id, Duration wait) {
        return operations.read(Requester.of(exchange), new TeamId(team), id, wait);
    }

    private static Status status(String name) {
        return Status.named(name)
                .orElseThrow(() -> ProblemException.badRequest("status must be one of "
                        + Stream.of(Status.values()).map(Status::wireName).toList() + "."));
    }

    private static int number(String name, String text, int min, int max) {
        int value = text.matches("[0-9]{1,4}") ? Integer.parseInt(text) : -1;
        if (value < min || value > max) {
            throw ProblemException.badRequest(name + " must be a whole number from " + min + " to " + max + ".");
        }
        return value;
    }
}
