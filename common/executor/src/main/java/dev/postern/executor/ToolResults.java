package dev.postern.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.StrictJson;
import java.util.Optional;

/** An MCP server's answer to {@code tools/call} as an ending. */
final class ToolResults {
    private static final int MAX_BYTES = 524_288;
    private static final int MAX_DEPTH = 200;

    private ToolResults() {}

    /** With {@code errorIsResult}, an error is delivered and marked, since a failure would leave its write uncertain. */
    static Ending of(JsonNode answer, boolean errorIsResult) {
        ArrayNode content = StrictJson.array()
                .addAll(answer.path("content")
                        .valueStream()
                        .filter(JsonNode::isObject)
                        .toList());
        if (content.isEmpty() && answer.has("structuredContent")) {
            content.addObject()
                    .put("type", "text")
                    .put("text", answer.path("structuredContent").toString());
        }
        boolean failed = answer.path("isError").asBoolean();
        if (failed && !errorIsResult) {
            return failure("reported an error: " + String.join(" ", content.findValuesAsText("text")));
        }
        String text = content.toString();
        if (text.getBytes(UTF_8).length > MAX_BYTES || JsonMeasure.depth(content) > MAX_DEPTH) {
            return failure("gave a result of more than 512 KiB; ask it for less");
        }
        ObjectNode result = StrictJson.object().set("content", StrictJson.parse(text.replaceAll("\\p{Cs}", "\uFFFD")));
        return new Ending.Result(failed ? result.put("is_error", true) : result);
    }

    static Ending failure(String what) {
        return ApiReply.failure("The MCP server " + what, Optional.empty());
    }
}
