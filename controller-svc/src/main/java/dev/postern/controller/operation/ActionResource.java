package dev.postern.controller.operation;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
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
    private final Operations operations;
    private final Exchange exchange;

    ActionResource(Teams teams, Installs installs, Invoker invoker, Operations operations, Exchange exchange) {
        this.teams = teams;
        this.installs = installs;
        this.invoker = invoker;
        this.operations = operations;
        this.exchange = exchange;
    }

    @GET
    @Path("actions")
    @Operation(
            name = "action.list",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        ArrayNode actions = StrictJson.array();
        for (Install install : installs.all(teams.existing(team))) {
            for (ActionContract action : install.actions()) {
                ObjectNode json = actions.addObject()
                        .put("assistant", install.assistant())
                        .put("action", action.id())
                        .put("description", action.description())
                        .put("effect", action.effect().wireName());
                json.set("input_schema", action.inputSchema());
                json.set("output_schema", action.outputSchema());
            }
        }
        return StrictJson.object().set("actions", actions);
    }

    @POST
    @Path("assistants/{assistant}/actions/{action}")
    @Operation(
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
        Entry entry =
                invoker.invoke(Requester.of(exchange), new Invoker.Call(owner, assistant, action, input, key, false));
        ObjectNode operation = operations.describe(entry);
        return switch (entry.status()) {
            case COMPLETED -> Response.ok(operation, MediaType.APPLICATION_JSON).build();
            case WAITING, EXECUTING ->
                Response.accepted(operation).type(MediaType.APPLICATION_JSON).build();
            case NO_EFFECT, UNCERTAIN ->
                throw ProblemException.fromJson(operation.path("error"))
                        .with("operation_id", operation.path("operation_id"))
                        .with("outcome", operation.path("status"))
                        .with("calls", operation.path("calls"));
        };
    }
}
