package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.problem.ProblemException;
import java.util.Optional;

/**
 * MCP's stand-in for the {@code Idempotency-Key} header: one more argument for a model, or {@code _meta} for a program.
 *
 * @param name one that the Action's input can never have; empty if the Action takes names by pattern
 */
record KeyArgument(Optional<String> name) {
    private static final String META_KEY = "dev.postern/idempotency-key";

    static KeyArgument beside(JsonNode inputSchema) {
        String name = "postern_idempotency_key";
        while (inputSchema.path("properties").has(name)) {
            name += "_";
        }
        return new KeyArgument(inputSchema.has("patternProperties") ? Optional.empty() : Optional.of(name));
    }

    void addTo(ObjectNode publishedSchema) {
        name.ifPresent(argument -> publishedSchema
                .withObjectProperty("properties")
                .putObject(argument)
                .put("type", "string")
                .put(
                        "description",
                        "Optional. A new random string, such as a UUID, for each thing that you mean to do once."
                                + " Repeating the call with the same key and arguments returns the first outcome"
                                + " and runs nothing."));
    }

    /** Removes the key from the arguments. The model's wins, since a program that resends a call resends that too. */
    Optional<String> take(ObjectNode arguments, JsonNode meta) {
        JsonNode argument = name.map(arguments::remove).orElse(MissingNode.getInstance());
        return text(argument).or(() -> text(meta.path(META_KEY)));
    }

    private static Optional<String> text(JsonNode key) {
        if (!key.isTextual() && !key.isMissingNode() && !key.isNull()) {
            throw ProblemException.badRequest("An idempotency key is a string.");
        }
        return Optional.ofNullable(key.textValue()).filter(text -> !text.isEmpty());
    }
}
