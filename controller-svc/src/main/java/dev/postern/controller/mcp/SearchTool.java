package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.schema.Integers;

/** Finds Actions of the Assistants that are too large to list. */
record SearchTool(SearchedActions actions, ActionSearch search) implements Tool {
    static final String NAME = "postern-search-actions";

    private static final String DEFINITION = """
            {"title": "Search for an Action",
             "inputSchema": {"type": "object", "additionalProperties": false, "required": ["query"], "properties": {
               "query": {"type": "string", "description": "What you want to do, in a few words, such as: add a label to an issue"},
               "assistant": {"type": "string"},
               "limit": {"type": "integer", "minimum": 1, "maximum": 50, "default": 10}}},
             "outputSchema": {"type": "object", "required": ["actions"], "properties": {"actions": {"type": "array", "items": {"type": "object"}}}}}
            """;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ObjectNode definition() {
        return ((ObjectNode) StrictJson.parse(DEFINITION))
                .put(
                        "description",
                        "Find the Actions of " + String.join(", ", actions.ids())
                                + " that you may use. Then get one's input schema with " + DescribeTool.NAME + ".")
                .set("annotations", Tool.annotations(true, false, false));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Members given = Members.of(
                Integers.normalize(arguments, definition().path("inputSchema")), "query", "assistant", "limit");
        ObjectNode result = StrictJson.object();
        result.putArray("actions")
                .addAll(search.find(actions.named(given.optionalText("assistant")), given.text("query"))
                        .filter(actions.usable())
                        .limit(given.optionalInteger("limit", 1, 50).orElse(10L))
                        .map(SearchedActions.Found::summary)
                        .toList());
        return Results.success(result);
    }
}
