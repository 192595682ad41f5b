package dev.postern.spec.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;

/** JSON Schema counts 5.0 as an integer, and models send it. Code that puts it in a URL needs 5. */
public final class Integers {
    /** Up to here, a double holds every integer exactly. */
    private static final double EXACT = 0x1p53;

    private Integers() {}

    /** A copy of the value, with a plain integer wherever the schema asks for one. */
    public static JsonNode normalize(JsonNode value, JsonNode schema) {
        if (value.isObject()) {
            ObjectNode copy = StrictJson.object();
            value.forEachEntry((name, member) ->
                    copy.set(name, normalize(member, schema.path("properties").path(name))));
            return copy;
        }
        if (value.isArray()) {
            return StrictJson.array()
                    .addAll(value.valueStream()
                            .map(item -> normalize(item, schema.path("items")))
                            .toList());
        }
        boolean whole = value.isFloatingPointNumber()
                && value.canConvertToExactIntegral()
                && Math.abs(value.doubleValue()) <= EXACT;
        return whole && schema.path("type").asText().equals("integer")
                ? StrictJson.parse(Long.toString(value.longValue()))
                : value;
    }
}
