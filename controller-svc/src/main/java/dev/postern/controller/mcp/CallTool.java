package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.operation.Invoker;
import dev.postern.controller.operation.OperationReader;
import dev.postern.controller.team.Requester;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.Optional;

/** Runs an Action that is not listed. There is one tool for reads and one for writes, so that their annotations are true. */
record CallTool(
        SearchedActions actions, Effect effect, Requester requester, Invoker invoker, OperationReader operations)
        implements Tool {
    private static final String INPUT = """
            {"type": "object", "additionalProperties": false, "required": ["action"], "properties": {
              "assistant": {"type": "string"}, "action": {"type": "string"},
              "input": {"type": "object", "description": "As the Action's input schema says."}}}""";

    static String nameFor(Effect effect) {
        return effect == Effect.READ_ONLY ? "postern-call-read" : "postern-call-write";
    }

    @Override
    public String name() {
        return nameFor(effect);
    }

    @Override
    public ObjectNode definition() {
        boolean reads = effect == Effect.READ_ONLY;
        ObjectNode input = (ObjectNode) StrictJson.parse(INPUT);
        if (!reads) {
            KeyArgument.beside(input).addTo(input);
        }
        ObjectNode tool = StrictJson.object()
                .put("title", reads ? "Call an Action that reads" : "Call an Action that writes")
                .put(
                        "description",
                        "Run an Action that " + SearchTool.NAME + " found, and that "
                                + (reads ? "only reads." : "changes something. It may wait for a person."));
        tool.set("inputSchema", input);
        tool.set(
                "outputSchema",
                ApiOperation.RESULT_SCHEMA.<ObjectNode>deepCopy().without("required"));
        return tool.set("annotations", Tool.annotations(reads, !reads, true));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Optional<String> key = KeyArgument.beside(StrictJson.object()).take(arguments, meta);
        Members given = Members.of(arguments, "assistant", "action", "input");
        SearchedActions.Found found = actions.find(given);
        if (found.action().effect() != effect) {
            throw ProblemException.badRequest(
                    "Call this Action with " + nameFor(found.action().effect()) + ".");
        }
        Operation operation = invoker.invoke(
                requester,
                new Invoker.Call(
                        found.install().team(),
                        found.install().assistant(),
                        found.action().id(),
                        given.has("input") ? given.object("input") : StrictJson.object(),
                        key,
                        true),
                found::install);
        return Results.ofOperation(found.install().team(), operations.describe(operation), operation.result());
    }
}
