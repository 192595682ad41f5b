package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.OperationListView;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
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
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
            @QueryParam("status") Optional<String> status,
            @QueryParam("after") Optional<String> after,
            @QueryParam("limit") @DefaultValue("20") String limit) {
        Caller caller = exchange.caller();
        int size = number("limit", limit, 1, MAX_PAGE);
        List<Operation> page = store.page(
                new Selection(
                        teams.existing(team),
                        status.map(OperationResource::status),
                        Optional.of(caller.id()).filter(id -> caller.role().equals(BRAIN)),
                        Optional.empty()),
                after.map(id -> find(team, id, Duration.ZERO)),
                size);
        return new OperationListView(
                        page.stream()
                                .map(operation -> operation.view().withResult(Optional.empty()))
                                .toList(),
                        page.size() < size
                                ? Optional.empty()
                                : Optional.of(page.get(size - 1).id().toString()))
                .toJson();
    }

    @GET
    @Path("{id}")
    @Endpoint(
            name = "operation.read",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode read(String team, String id, @QueryParam("wait") @DefaultValue("0") String wait) {
        return operations
                .describe(find(team, id, Duration.ofSeconds(number("wait", wait, 0, OperationReader.MAX_WAIT_SECONDS))))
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
