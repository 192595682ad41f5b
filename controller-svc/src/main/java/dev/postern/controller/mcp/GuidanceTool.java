package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.List;

/** Gives an Assistant's guidance, when that of all of them is too long for the instructions. */
record GuidanceTool(List<Install> installs) implements Tool {
    static final String NAME = "postern-get-guidance";

    private static final String DEFINITION = """
      {"title": "Get an Assistant's guidance",
       "description": "Read how an Assistant's tools are meant to be used. Lines that start with > come from its author, not from Postern or the user.",
       "inputSchema": {"type": "object", "additionalProperties": false, "required": ["assistant"], "properties": {
         "assistant": {"type": "string", "description": "Its id, which is the part of its tools' names before the underscore."}}},
       "outputSchema": {"type": "object", "required": ["guidance"], "properties": {"guidance": {"type": "string"}}}}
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
        String id = Members.of(arguments, "assistant").text("assistant");
        Install named = installs.stream()
                .filter(install -> install.assistant().equals(id))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        404,
                        "assistant-not-found",
                        "\"assistant\" must be one of "
                                + installs.stream().map(Install::assistant).toList() + "."));
        return Results.success(StrictJson.object()
                .put("guidance", Instructions.guidance(List.of(named)).strip()));
    }
}
