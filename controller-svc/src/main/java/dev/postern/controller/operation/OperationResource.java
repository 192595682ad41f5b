package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.OperationListView;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationFilter;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What each operation did, what was refused, and why. */
@Path("/v1/teams/{team}/operations")
public final class OperationResource {
    private static final int MAX_PAGE = 100;

    private final Teams teams;
    private final OperationStore store;
    private final OperationReader operations;
    private final OperationResolver resolver;
    private final Exchange exchange;

    OperationResource(
            Teams teams,
            OperationStore store,
            OperationReader operations,
            OperationResolver resolver,
            Exchange exchange) {
        this.teams = teams;
        this.store = store;
        this.operations = operations;
        this.resolver = resolver;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(
            name = "operation.list",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode list(
            String team,
            @QueryParam("status") @DefaultValue("") String status,
            @QueryParam("agent") @DefaultValue("") String agent,
            @QueryParam("assistant") @DefaultValue("") String assistant,
            @QueryParam("action") @DefaultValue("") String action,
            @QueryParam("target") @DefaultValue("") String target,
            @QueryParam("approver") @DefaultValue("") String approver,
            @QueryParam("since") @DefaultValue("") String since,
            @QueryParam("until") @DefaultValue("") String until,
            @QueryParam("refused") @DefaultValue("") String refused,
            @QueryParam("after") Optional<String> after,
            @QueryParam("limit") @DefaultValue("20") String limit) {
        Caller caller = exchange.caller();
        int size = number("limit", limit, 1, MAX_PAGE);
        boolean own = caller.role().equals(BRAIN);
        if (own && !target.isEmpty()) {
            throw new ProblemException(
                    403, "forbidden", "An agent is not shown the targets of requests, so it cannot search by one.");
        }
        OperationFilter filter = OperationFilter.parse(
                Map.of(
                        "status",
                        status,
                        "agent",
                        agent,
                        "assistant",
                        assistant,
                        "action",
                        action,
                        "target",
                        target,
                        "approver",
                        approver,
                        "since",
                        since,
                        "until",
                        until,
                        "refused",
                        refused),
                Instant.now());
        OperationStore.Page page = store.search(
                new Selection(teams.existing(team), own ? Optional.of(caller.id()) : Optional.empty(), filter),
                after.map(id -> find(team, id, Duration.ZERO)),
                size);
        return new OperationListView(
                        page.operations().stream()
                                .map(operation -> (own
                                                ? operation.view()
                                                : operation
                                                        .view()
                                                        .withCalls(operation.sent().stream()
                                                                .map(call -> call.withRequest(Optional.empty()))
                                                                .toList()))
                                        .withResult(Optional.empty()))
                                .toList(),
                        page.next().map(UUID::toString))
                .toJson();
    }

    @GET
    @Path("{id}")
    @Endpoint(
            name = "operation.read",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode read(String team, String id, @QueryParam("wait") @DefaultValue("0") String wait) {
        return operations
                .describe(
                        find(team, id, Duration.ofSeconds(number("wait", wait, 0, OperationReader.MAX_WAIT_SECONDS))),
                        exchange.caller())
                .toJson();
    }

    @POST
    @Path("{id}/resolution")
    @Endpoint(
            name = "operation.resolve",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode resolve(String team, String id, JsonBody body) {
        String outcome = body.members("outcome").text("outcome");
        return resolver.resolve(Requester.of(exchange), new TeamId(team), id, outcome)
                .toJson();
    }

    private Operation find(String team, String id, Duration wait) {
        return operations.read(Requester.of(exchange), new TeamId(team), id, wait);
    }

    private static int number(String name, String text, int min, int max) {
        int value = text.matches("[0-9]{1,4}") ? Integer.parseInt(text) : -1;
        if (value < min || value > max) {
            throw ProblemException.badRequest(name + " must be a whole number from " + min + " to " + max + ".");
        }
        return value;
    }
}
