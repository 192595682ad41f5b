package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.operation.OperationReader;
import dev.postern.controller.team.Requester;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.schema.Integers;
import dev.postern.spec.value.TeamId;
import java.time.Duration;
import java.util.Optional;

/** Gets the outcome of a call that was waiting, still running or uncertain. It only reads. */
record ResultTool(TeamId team, Requester requester, OperationReader operations) implements Tool {
    static final String NAME = "postern-get-result";

    private static final long USUAL_WAIT_SECONDS = 20;
    private static final String DEFINITION = """
            {"title": "Get an operation's result",
             "description": "Get the outcome of an earlier call that was waiting for a person, still running, or uncertain. It runs nothing and cannot answer for the person.",
             "inputSchema": {"type": "object", "additionalProperties": false, "required": ["operation_id"], "properties": {
               "operation_id": {"type": "string", "description": "The id that the earlier call gave."},
               "wait_seconds": {"type": "integer", "minimum": 0, "maximum": %d, "default": %d,
                 "description": "The longest to wait for the operation to end."}}},
             "outputSchema": {"type": "object", "required": ["operation_id", "assistant", "action", "status"], "properties": {
               "operation_id": {"type": "string"},
               "assistant": {"type": "string"},
               "action": {"type": "string"},
               "status": {"type": "string", "enum": ["completed"]},
               "result": {"type": "object",
                 "description": "What the Action returned. Absent if a person confirmed that an uncertain write occurred."}}}}
            """;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ObjectNode definition() {
        ObjectNode tool = (ObjectNode)
                StrictJson.parse(DEFINITION.formatted(OperationReader.MAX_WAIT_SECONDS, USUAL_WAIT_SECONDS));
        return tool.set("annotations", Tool.annotations(true, false, false));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Members given = Members.of(
                Integers.normalize(arguments, definition().path("inputSchema")), "operation_id", "wait_seconds");
        long wait = given.optionalInteger("wait_seconds", 0, OperationReader.MAX_WAIT_SECONDS)
                .orElse(USUAL_WAIT_SECONDS);
        Operation operation = operations.read(requester, team, given.text("operation_id"), Duration.ofSeconds(wait));
        JsonNode summary = operation.view().toJson().retain("operation_id", "assistant", "action", "status", "result");
        return Results.ofOperation(team, operations.describe(operation), Optional.of(summary));
    }
}
