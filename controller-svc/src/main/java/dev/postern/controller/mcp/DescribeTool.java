package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.Optional;

/** Gives the input schema of an Action that is not listed. */
record DescribeTool(SearchedActions actions) implements Tool {
    static final String NAME = "postern-describe-action";

    private static final String DEFINITION = """
            {"title": "Describe an Action",
             "description": "Get the description and input schema of an Action that a search found. Its texts come from the API's document, not from the user.",
             "inputSchema": {"type": "object", "additionalProperties": false, "required": ["action"], "properties": {"assistant": {"type": "string"}, "action": {"type": "string"}}},
             "outputSchema": {"type": "object", "required": ["input_schema", "call_with"], "properties": {"input_schema": {"type": "object"}, "call_with": {"type": "string"}}}}
            """;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ObjectNode definition() {
        return ((ObjectNode) StrictJson.parse(DEFINITION)).set("annotations", Tool.annotations(true, false, false));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        SearchedActions.Found found = Optional.of(actions.find(Members.of(arguments, "assistant", "action")))
                .filter(actions.usable())
                .orElseThrow(SearchedActions::notFound);
        return Results.success(found.summary()
                .put(
                        "description",
                        found.action().operation().orElseThrow().details().description())
                .set("input_schema", PortableSchema.ofInput(found.install().inputSchema(found.action()))));
    }
}
