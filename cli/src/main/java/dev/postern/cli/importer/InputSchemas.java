package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a document's schemas into ones that stand alone and are cheap to check. Where it must drop something, it accepts
 * more: the provider has the last word, and a valid call is never refused.
 */
final class InputSchemas {
    private static final int MAX_NODES = 1_500;
    private static final int MAX_STEPS = 20_000;
    private static final List<String> TYPES =
            List.of("string", "integer", "number", "boolean", "array", "object", "null");
    private static final List<String> COUNTS = List.of("minLength", "maxLength", "minItems", "maxItems");

    /** The schemas of one operation need more room than they may have. */
    static final class TooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ApiDocument document;
    private final int maxDepth;
    private final Set<JsonNode> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());
    private int nodes;
    private int steps;

    /** Below {@code maxDepth} levels of members and items, only a value's type is kept. */
    InputSchemas(ApiDocument document, int maxDepth) {
        this.document = document;
        this.maxDepth = maxDepth;
    }

    static ObjectNode file() {
        ObjectNode file = StrictJson.object().put("type", "object").put("description", "A file of the Team.");
        file.putObject("properties").putObject(ApiOperation.FILE_ID).put("type", "string");
        file.putArray("required").add(ApiOperation.FILE_ID);
        return file.put("additionalProperties", false);
    }

    /** With {@code takesFiles}, a binary string stands for a file. */
    ObjectNode convert(JsonNode schema, boolean takesFiles) {
        return convert(schema, takesFiles, 0);
    }

    private ObjectNode convert(JsonNode given, boolean takesFiles, int depth) {
        if (++nodes > MAX_NODES) {
            throw new TooLargeException();
        }
        JsonNode target = resolved(given);
        boolean first = ancestors.add(target);
        ObjectNode schema = flattened(given, 0);
        ObjectNode out = StrictJson.object();
        if (takesFiles && isBinary(schema)) {
            out = file();
        } else {
            copyAssertions(schema, out);
            if (first && depth < maxDepth && ancestors.size() < 24) {
                copyStructure(schema, out, takesFiles, depth);
            }
        }
        if (first) {
            ancestors.remove(target);
        }
        String description = Words.prose(schema.path("description"), depth < 2 ? 400 : 160);
        return description.isEmpty() || depth > 3 ? out : out.put("description", description);
    }

    /** A schema that cannot be found says nothing about its value. */
    private JsonNode resolved(JsonNode schema) {
        try {
            return document.resolve(schema);
        } catch (UnusableException e) {
            return StrictJson.object();
        }
    }

    /** One schema in place of a reference with its siblings, and of the parts of an {@code allOf}. */
    private ObjectNode flattened(JsonNode given, int level) {
        if (++steps > MAX_STEPS) {
            throw new TooLargeException();
        }
        ObjectNode merged = StrictJson.object();
        for (JsonNode own : given.has("$ref") ? List.of(resolved(given), given) : List.of(given)) {
            if (level < 12) {
                own.path("allOf")
                        .forEach(
                                part -> merge(merged, flattened(part, level + 1).without("additionalProperties")));
            }
            merge(merged, own);
        }
        return merged.without(List.of("allOf", "$ref"));
    }

    private static void merge(ObjectNode into, JsonNode part) {
        part.forEachEntry((keyword, value) -> {
            switch (keyword) {
                case "properties" -> value.forEachEntry(into.withObjectProperty(keyword)::set);
                case "required" -> value.forEach(into.withArrayProperty(keyword)::add);
                default -> into.set(keyword, value);
            }
        });
    }

    private static boolean isBinary(JsonNode schema) {
        return schema.path("type").asText().equals("file")
                || schema.path("format").asText().equals("binary")
                || (schema.has("contentMediaType") && !schema.has("contentEncoding") && !schema.has("properties"));
    }

    private static boolean isNullable(JsonNode schema) {
        return schema.path("nullable").asBoolean() || schema.path("x-nullable").asBoolean();
    }

    private static void copyAssertions(ObjectNode schema, ObjectNode out) {
        JsonNode declared = schema.path("type");
        List<String> types = new ArrayList<>((declared.isArray() ? declared.valueStream() : Stream.of(declared))
                .map(JsonNode::asText)
                .filter(TYPES::contains)
                .distinct()
                .toList());
        if (!types.isEmpty() && isNullable(schema) && !types.contains("null")) {
            types.add("null");
        }
        if (!types.isEmpty()) {
            out.set("type", types.size() == 1 ? TextNode.valueOf(types.get(0)) : StrictJson.strings(types));
        }
        List<JsonNode> choices = schema.has("const")
                ? List.of(schema.path("const"))
                : schema.path("enum").valueStream().toList();
        if (!choices.isEmpty()
                && choices.size() <= 100
                && !types.contains("array")
                && choices.stream().allMatch(InputSchemas::isPlainValue)) {
            // Documents often list 1 or true among the values of a string.
            Stream<JsonNode> typed = choices.stream()
                    .map(choice -> types.contains("string")
                                    && types.stream().allMatch(Set.of("string", "null")::contains)
                                    && !choice.isNull()
                            ? TextNode.valueOf(choice.asText())
                            : choice);
            out.putArray("enum")
                    .addAll(Stream.concat(
                                    typed,
                                    isNullable(schema) || types.contains("null")
                                            ? Stream.of(NullNode.getInstance())
                                            : Stream.empty())
                            .distinct()
                            .toList());
        }
        COUNTS.stream()
                .filter(keyword ->
                        schema.path(keyword).isInt() && schema.path(keyword).asInt() >= 0)
                .forEach(keyword -> out.set(keyword, schema.path(keyword)));
        Stream.of("minimum", "maximum")
                .filter(keyword -> schema.path(keyword).isNumber() && isPlainValue(schema.path(keyword)))
                .forEach(keyword -> out.set(keyword, schema.path(keyword)));
        Stream.of("format", "default")
                .filter(keyword -> isPlainValue(schema.path(keyword))
                        && (keyword.equals("default") || schema.path(keyword).isTextual()))
                .forEach(keyword -> out.set(keyword, schema.path(keyword)));
    }

    private static boolean isPlainValue(JsonNode value) {
        return value.isValueNode()
                && value.asText().length() <= 200
                && Words.isPlain(value.asText())
                && Double.isFinite(value.doubleValue());
    }

    private void copyStructure(ObjectNode schema, ObjectNode out, boolean takesFiles, int depth) {
        Set<String> readOnly = new HashSet<>();
        schema.path("properties").forEachEntry((name, member) -> {
            if (member.path("readOnly").asBoolean()
                    || resolved(member).path("readOnly").asBoolean()
                    || !Words.isPlain(name)) {
                readOnly.add(name);
            } else {
                out.withObjectProperty("properties").set(name, convert(member, takesFiles, depth + 1));
            }
        });
        schema.path("required")
                .valueStream()
                .map(JsonNode::asText)
                .distinct()
                .filter(name -> !readOnly.contains(name)
                        && Words.isPlain(name)
                        && !out.path("properties").path(name).has("default"))
                .forEach(name -> out.withArrayProperty("required").add(name));
        if (schema.path("items").isObject()) {
            out.set("items", convert(schema.path("items"), takesFiles, depth + 1));
        }
        boolean combined = schema.has("anyOf") || schema.has("oneOf") || schema.has("patternProperties");
        JsonNode others = schema.path("additionalProperties");
        if (others.isObject() && !combined) {
            out.set("additionalProperties", convert(others, takesFiles, depth + 1));
        } else if (others.equals(BooleanNode.FALSE) && !combined && readOnly.isEmpty()) {
            out.set("additionalProperties", others);
        }
        // The alternatives of a oneOf often overlap, and then no value would pass.
        schema.path(schema.has("oneOf") ? "oneOf" : "anyOf")
                .forEach(choice -> out.withArrayProperty("anyOf").add(convert(choice, takesFiles, depth)));
        if (out.has("anyOf")) {
            // A type beside the alternatives often leaves some of them out.
            out.remove("type");
            if (isNullable(schema)) {
                out.withArrayProperty("anyOf").addObject().put("type", "null");
            }
        }
    }
}
