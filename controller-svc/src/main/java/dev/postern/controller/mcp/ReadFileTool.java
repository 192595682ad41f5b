package dev.postern.controller.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.file.Files;
import dev.postern.service.access.Caller;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.schema.Integers;
import dev.postern.spec.value.TeamId;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Reads a range of a provider's reply that became a file. */
record ReadFileTool(TeamId team, Caller caller, Files files) implements Tool {
    private static final int MAX_LENGTH = 262_144;
    private static final long USUAL_LENGTH = 32_768;
    private static final String DEFINITION = """
            {"title": "Read a file",
             "description": "Read part of a reply that became a file, as text or else as base64. A program can download it with GET /v1/teams/{team}/files/{id}.",
             "inputSchema": {"type": "object", "additionalProperties": false, "required": ["file_id"], "properties": {
               "file_id": {"type": "string"}, "offset": {"type": "integer", "minimum": 0, "default": 0},
               "length": {"type": "integer", "minimum": 4, "maximum": %d, "default": %d, "description": "In bytes."}}},
             "outputSchema": {"type": "object", "required": ["size"], "properties": {
               "size": {"type": "integer"}, "text": {"type": "string"}, "base64": {"type": "string"}, "next_offset": {"type": "integer"}}}}
            """;

    @Override
    public String name() {
        return "postern-read-file";
    }

    @Override
    public ObjectNode definition() {
        return ((ObjectNode) StrictJson.parse(DEFINITION.formatted(MAX_LENGTH, USUAL_LENGTH)))
                .set("annotations", Tool.annotations(true, false, false));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Members given = Members.of(
                Integers.normalize(arguments, definition().path("inputSchema")), "file_id", "offset", "length");
        byte[] bytes = files.reply(team, given.text("file_id"), caller).bytes();
        int from = given.optionalInteger("offset", 0, bytes.length).orElse(0L).intValue();
        int to = (int) Math.min(
                bytes.length,
                from + given.optionalInteger("length", 4, MAX_LENGTH).orElse(USUAL_LENGTH));
        ByteBuffer range = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer text = CharBuffer.allocate(to - from);
        ObjectNode result = StrictJson.object().put("size", bytes.length);
        // Text ends before a character that the range would cut.
        if (UTF_8.newDecoder().decode(range, text, to == bytes.length).isError()
                || text.flip().toString().indexOf(0) >= 0) {
            result.put("base64", Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, from, to)));
        } else {
            result.put("text", text.toString());
            to = range.position();
        }
        return Results.success(to < bytes.length ? result.put("next_offset", to) : result);
    }
}
