package dev.postern.spec.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/**
 * Typed access to a closed JSON object. Nothing is coerced, and every failure is a {@link MalformedJsonException}
 * that names the member and never its value.
 */
public final class Members {
    private final JsonNode object;

    private Members(JsonNode object) {
        this.object = object;
    }

    /** Reads an object that may have only the {@code allowed} members. */
    public static Members of(JsonNode node, String... allowed) {
        if (!node.isObject()) {
            throw new MalformedJsonException("expected a JSON object");
        }
        int known = 0;
        for (String name : allowed) {
            known += node.has(name) ? 1 : 0;
        }
        if (known != node.size()) {
            throw new MalformedJsonException(
                    "the object has an unknown member; it may have only [" + String.join(", ", allowed) + "]");
        }
        return new Members(node);
    }

    /** Whether the member is present and not {@code null}. */
    public boolean has(String name) {
        return object.hasNonNull(name);
    }

    public JsonNode any(String name) {
        return require(name, "present", node -> !node.isMissingNode());
    }

    public String text(String name) {
        return require(name, "a string", JsonNode::isTextual).textValue();
    }

    public Optional<String> optionalText(String name) {
        return has(name) ? Optional.of(text(name)) : Optional.empty();
    }

    public boolean bool(String name) {
        return require(name, "true or false", JsonNode::isBoolean).booleanValue();
    }

    public Optional<Boolean> optionalBool(String name) {
        return has(name) ? Optional.of(bool(name)) : Optional.empty();
    }

    public long integer(String name, long min, long max) {
        return require(
                        name,
                        "an integer from " + min + (max == Long.MAX_VALUE ? " up" : " to " + max),
                        node -> node.isIntegralNumber()
                                && node.canConvertToLong()
                                && node.longValue() >= min
                                && node.longValue() <= max)
                .longValue();
    }

    public Optional<Long> optionalInteger(String name, long min, long max) {
        return has(name) ? Optional.of(integer(name, min, max)) : Optional.empty();
    }

    public ObjectNode object(String name) {
        return (ObjectNode) require(name, "an object", JsonNode::isObject);
    }

    public List<JsonNode> array(String name) {
        return StreamSupport.stream(require(name, "an array", JsonNode::isArray).spliterator(), false)
                .toList();
    }

    public List<String> texts(String name) {
        List<JsonNode> elements = array(name);
        if (!elements.stream().allMatch(JsonNode::isTextual)) {
            throw new MalformedJsonException("\"" + name + "\" must be an array of strings");
        }
        return elements.stream().map(JsonNode::textValue).toList();
    }

    private JsonNode require(String name, String expectation, Predicate<JsonNode> rule) {
        JsonNode value = object.path(name);
        if (!rule.test(value)) {
            throw new MalformedJsonException("\"" + name + "\" must be " + expectation);
        }
        return value;
    }
}
