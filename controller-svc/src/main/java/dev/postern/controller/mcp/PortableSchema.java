package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.StrictJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * An admitted schema in the part of JSON Schema that every client reads alike: an object at the root, no reference, no
 * combinator at the root, and a bounded size. It accepts all that the original does and perhaps more, so no client
 * refuses a valid call or result. Postern itself always checks against the original.
 */
final class PortableSchema {
    static final int MAX_BYTES = 32_768;

    private static final int MAX_DEPTH = 16;
    private static final Set<String> ANNOTATIONS = Set.of("title", "description", "default", "examples");
    private static final Set<String> ASSERTIONS = Set.of(
            ("type enum const required minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems"
                            + " maxItems uniqueItems")
                    .split(" "));

    private static final String ESCAPE = "\\\\[dDwWsS^$\\\\.*+?()\\[\\]{}|/]";
    /** Syntax that ECMAScript shares with RE2. A client that cannot compile one pattern may drop every tool. */
    private static final Pattern SHARED_SYNTAX = Pattern.compile("(?:[^\\\\\\[\\]{}(]|\\((?:\\?:|(?!\\?))|" + ESCAPE
            + "|\\{\\d++(?:,\\d*+)?\\}|\\[\\^?+(?:[^\\\\\\[\\]]|\\\\-|" + ESCAPE + ")++\\])*+");

    private final JsonNode root;
    private final boolean input;
    /** References can multiply a schema by thousands, so the work stops as soon as this is overdrawn. */
    private int budget = MAX_BYTES;

    private PortableSchema(JsonNode root, boolean input) {
        this.root = root;
        this.input = input;
    }

    static ObjectNode ofInput(JsonNode admitted) {
        return fit(admitted, true);
    }

    /** Without {@code pattern} and {@code format}, by which a client could refuse the result of a finished write. */
    static ObjectNode ofOutput(JsonNode admitted) {
        return fit(admitted, false);
    }

    private static ObjectNode fit(JsonNode admitted, boolean input) {
        for (int depth = MAX_DEPTH; depth > 0; depth /= 2) {
            PortableSchema attempt = new PortableSchema(admitted, input);
            ObjectNode schema = attempt.convert(admitted, depth);
            if (attempt.budget >= 0 && StrictJson.write(plainRoot(schema)).length <= MAX_BYTES) {
                return schema;
            }
        }
        return plainRoot(StrictJson.object().put("type", "object"));
    }

    private static ObjectNode plainRoot(ObjectNode schema) {
        ObjectNode rules = StrictJson.object();
        for (String keyword : List.of("allOf", "anyOf", "enum", "const")) {
            if (schema.has(keyword)) {
                rules.set(keyword, schema.remove(keyword));
            }
        }
        if (!rules.isEmpty()) {
            describe(schema, "Must also satisfy " + rules);
        }
        schema.withObjectProperty("properties");
        return schema;
    }

    /** Keeps {@code depth} levels whole, and of the next only the type. */
    private ObjectNode convert(JsonNode schema, int depth) {
        ObjectNode portable = StrictJson.object();
        if (budget < 0) {
            return portable;
        }
        boolean onlyRefers =
                schema.has("$ref") && schema.propertyStream().allMatch(member -> isBesideReference(member.getKey()));
        if (onlyRefers) {
            portable.setAll(convert(target(schema), depth));
        }
        schema.forEachEntry((keyword, value) -> {
            if (keyword.equals("type") || (depth > 0 && isKept(keyword, value))) {
                budget -= StrictJson.write(value).length;
                portable.set(keyword, value);
            }
        });
        if (depth > 0 && !onlyRefers) {
            addChildren(schema, portable, depth - 1);
            addCombinators(schema, portable, depth - 1);
            if (input && schema.has("pattern") && !portable.has("pattern")) {
                budget -= schema.path("pattern").asText().length();
                describe(portable, "Must match the RE2 pattern " + schema.path("pattern"));
            }
        }
        if (portable.path("type").asText().equals("array")) {
            // Some model APIs refuse an array that has none.
            portable.withObjectProperty("items");
        }
        return portable;
    }

    private boolean isKept(String keyword, JsonNode value) {
        return switch (keyword) {
            case "pattern" -> input && SHARED_SYNTAX.matcher(value.asText()).matches();
            case "format", "multipleOf" -> input;
            case "enum" -> !value.isEmpty() && isPlainData(value);
            default -> (ANNOTATIONS.contains(keyword) || ASSERTIONS.contains(keyword)) && isPlainData(value);
        };
    }

    private void addChildren(JsonNode schema, ObjectNode portable, int depth) {
        schema.path("properties").forEachEntry((name, property) -> {
            budget -= name.length();
            portable.withObjectProperty("properties").set(name, convert(property, depth));
        });
        if (schema.path("additionalProperties").isBoolean() && !schema.has("patternProperties")) {
            portable.put("additionalProperties", false);
        }
        if (schema.path("additionalProperties").isObject()) {
            portable.set("additionalProperties", convert(schema.path("additionalProperties"), depth));
        }
        // A validator of draft 7 ignores prefixItems, and would hold those items to "items" too.
        if (schema.has("prefixItems")) {
            portable.set("prefixItems", convertAll(schema.path("prefixItems"), depth));
        } else if (schema.has("items")) {
            portable.set("items", convert(schema.path("items"), depth));
        }
    }

    /** Branches that were loosened may overlap, so oneOf becomes anyOf. */
    private void addCombinators(JsonNode schema, ObjectNode portable, int depth) {
        List<JsonNode> required =
                new ArrayList<>(schema.path("allOf").valueStream().toList());
        if (schema.has("$ref")) {
            required.add(target(schema));
        }
        if (!required.isEmpty()) {
            portable.set("allOf", convertAll(required, depth));
        }
        JsonNode alternatives = schema.has("anyOf") ? schema.path("anyOf") : schema.path("oneOf");
        if (!alternatives.isEmpty()) {
            portable.set("anyOf", convertAll(alternatives, depth));
        }
    }

    private ArrayNode convertAll(Iterable<JsonNode> schemas, int depth) {
        ArrayNode converted = StrictJson.array();
        schemas.forEach(schema -> converted.add(convert(schema, depth)));
        return converted;
    }

    /** Admission has made sure that it exists and leads to no cycle. */
    private JsonNode target(JsonNode schema) {
        return root.at(schema.path("$ref").asText().substring(1));
    }

    private static boolean isBesideReference(String keyword) {
        return keyword.equals("$ref") || ANNOTATIONS.contains(keyword);
    }

    private static boolean isPlainData(JsonNode value) {
        return JsonMeasure.depth(value) <= MAX_DEPTH && value.findValue("$ref") == null;
    }

    private static void describe(ObjectNode schema, String sentence) {
        schema.put("description", (schema.path("description").asText() + " " + sentence).strip());
    }
}
