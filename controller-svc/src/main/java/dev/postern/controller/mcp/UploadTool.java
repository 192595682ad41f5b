package dev.postern.controller.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.file.Files;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.TeamId;
import java.util.Base64;

/** Stores a file for an Action that takes one. */
record UploadTool(TeamId team, Files files, TeamLimits limits) implements Tool {
    static final String NAME = "postern-upload-file";

    /** Less than a file may have, which keeps every MCP message small. */
    static final int MAX_BYTES = 1_048_576;

    static final String LARGER_FILES = "A file over 1 MiB goes to POST /v1/teams/{team}/files?name=NAME.";

    private static final String DEFINITION = """
            {"title": "Upload a file",
             "description": "Store a file of up to 1 MiB, and get the id to pass to a tool that takes a file. Give either text or base64.",
             "inputSchema": {"type": "object", "additionalProperties": false, "required": ["name"], "properties": {
               "name": {"type": "string", "description": "The file's name, without a directory."},
               "text": {"type": "string", "description": "The content, to be stored as UTF-8."},
               "base64": {"type": "string", "description": "The content in base64, on one line."}}},
             "outputSchema": {"type": "object",
              "required": ["id", "name", "media_type", "size", "sha256", "expires_at"], "properties": {
               "id": {"type": "string"},
               "name": {"type": "string"},
               "media_type": {"type": "string"},
               "size": {"type": "integer"},
               "sha256": {"type": "string"},
               "expires_at": {"type": "string"}}}}
            """;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ObjectNode definition() {
        return ((ObjectNode) StrictJson.parse(DEFINITION)).set("annotations", Tool.annotations(false, false, false));
    }

    @Override
    @SuppressWarnings("try") // The permit counts the upload against the Team's rate.
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Members given = Members.of(arguments, "name", "text", "base64");
        byte[] content = content(given);
        if (content.length > MAX_BYTES) {
            throw new ProblemException(413, "file-too-large", LARGER_FILES);
        }
        try (QueuePermit permit = limits.enter(team)) {

            return Results.success(
                    files.store(team, given.text("name"), content).toJson());
        }
    }

    private static byte[] content(Members given) {
        if (given.has("text") == given.has("base64")) {
            throw ProblemException.badRequest("Give exactly one of \"text\" and \"base64\".");
        }
        if (given.has("text")) {
            if (!Unicode.isWellFormed(given.text("text"))) {
                throw ProblemException.badRequest("\"text\" has a lone surrogate, which is not Unicode text.");
            }
            return given.text("text").getBytes(UTF_8);
        }
        try {
            return Base64.getDecoder().decode(given.text("base64"));
        } catch (IllegalArgumentException e) {
            throw ProblemException.badRequest("\"base64\" must be standard base64, on one line.");
        }
    }
}
