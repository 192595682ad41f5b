package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ActionListView;
import dev.postern.api.ActionView;
import dev.postern.api.OperationView;
import dev.postern.api.Views;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.rule.Rules;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** Where a Brain lists and invokes its Team's Actions. */
@Path("/v1/teams/{team}")
public final class ActionResource {
    /** Twice the bound on an invocation, which leaves room for white space. */
    private static final int MAX_BODY_BYTES = 1_048_576;

    private final Teams teams;
    private final Installs installs;
    private final Invoker invoker;
    private final OperationReader operations;
    private final Exchange exchange;
    private final Rules rules;

    ActionResource(
            Teams teams,
            Installs installs,
            Invoker invoker,
            OperationReader operations,
            Exchange exchange,
            Rules rules) {
        this.rules = rules;
        this.teams = teams;
        this.installs = installs;
        this.invoker = invoker;
        this.operations = operations;
        this.exchange = exchange;
    }

    @GET
    @Path("actions")
    @Endpoint(
            name = "action.list",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        TeamId owner = teams.existing(team);
        RuleSet binding = rules.binding(owner, exchange.caller());
        return new ActionListView(installs.all(owner).stream()
                        .flatMap(install -> Rules.usable(
                                        binding, exchange.caller().name(), install)
                                .stream()
                                .map(action -> new ActionView(
                                        install.assistant(),
                                        action.id(),
                                        action.description(),
                                        action.effect().wireName(),
                                        install.inputSchema(action),
                                        action.outputSchema())))
                        .toList())
                .toJson();
    }

    @POST
    @Path("assistants/{assistant}/actions/{action}")
    @Endpoint(
            name = "action.invoke",
            callers = {BRAIN, CAPTAIN, OPERATOR},
            mutates = true)
    public Response invoke(
            String team,
            String assistant,
            String action,
            @HeaderParam("Idempotency-Key") Optional<String> key,
            @MaxBytes(MAX_BODY_BYTES) JsonBody body) {
        ObjectNode input = body.members("input").object("input");
        // A Team's own token proves that the Team exists, which saves its calls a query.
        TeamId owner = exchange.caller().team().orElseGet(() -> teams.existing(team));
        Operation operation =
                invoker.invoke(Requester.of(exchange), new Invoker.Call(owner, assistant, action, input, key, false));
        OperationView view = operations.describe(operation);
        return switch (operation.status()) {
            case COMPLETED ->
                Response.ok(view.toJson(), MediaType.APPLICATION_JSON).build();
            case WAITING, EXECUTING ->
                Response.accepted(view.toJson())
                        .type(MediaType.APPLICATION_JSON)
                        .build();
            case NO_EFFECT, UNCERTAIN ->
                throw ProblemException.fromJson(Views.failure(view).toJson());
        };
    }
}
