package dev.postern.spec.schema;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.text.Unicode;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Holds a valid Draft 2020-12 schema to the part of it that is closed, offline and cheap to evaluate. */
final class SchemaDialect {
    static final String DRAFT = "https://json-schema.org/draft/2020-12/schema";

    private static final int MAX_SUBSCHEMAS = 4096;
    /** The validator recurses through subschemas and references alike. */
    private static final int MAX_NESTING = 128;

    private static final Pattern REFERENCE = Pattern.compile("#/(\\$defs|definitions)/[^/%]*");

    private final JsonNode root;
    private final boolean open;
    private final Set<String> faults = new LinkedHashSet<>();
    private final Set<JsonPointer> ancestors = new HashSet<>();
    private final Set<String> checkedPatterns = new HashSet<>();
    private int subschemas;

    private SchemaDialect(JsonNode root, boolean open) {
        this.open = open;
        this.root = root;
    }

    static List<String> faults(JsonNode root, boolean open) {
        SchemaDialect dialect = new SchemaDialect(root, open);
        if (!"object".equals(root.path("type").textValue())) {
            dialect.report(JsonPointer.empty(), "must have \"type\": \"object\"");
        }
        dialect.visit(root, JsonPointer.empty());
        return List.copyOf(dialect.faults);
    }

    private void visit(JsonNode schema, JsonPointer at) {
        if (++subschemas > MAX_SUBSCHEMAS) {
            report(JsonPointer.empty(), "has more than " + MAX_SUBSCHEMAS + " subschemas once each $ref is expanded");
        } else if (ancestors.size() > MAX_NESTING) {
            report(JsonPointer.empty(), "nests subschemas and references more than " + MAX_NESTING + " deep");
        } else if (!schema.isObject()) {
            report(at, "must be a schema object; the only boolean allowed is \"additionalProperties\": false");
        } else if (!ancestors.add(at)) {
            report(at, "refers to itself through $ref; a schema cannot be recursive");
        } else {
            if (!open && describesObject(schema) && !isFalse(schema.path("additionalProperties"))) {
                report(at, "describes an object, so it must have \"additionalProperties\": false");
            }
            schema.forEachEntry((keyword, value) -> check(keyword, value, at));
            ancestors.remove(at);
        }
    }

    private void check(String keyword, JsonNode value, JsonPointer schemaAt) {
        JsonPointer at = schemaAt.appendProperty(keyword);
        switch (keyword) {
            case "$dynamicRef", "unevaluatedProperties" -> report(at, "is not supported; remove it");
            case "$id" -> require(schemaAt.matches(), at, "may appear only at the root");
            case "$schema" -> require(DRAFT.equals(value.textValue()), at, "must be " + DRAFT);
            case "$ref" -> follow(value.asText(), at);
            case "pattern" -> checkPattern(value.asText(), at);
            case "patternProperties" -> value.forEachEntry((key, unused) -> checkPattern(key, at.appendProperty(key)));
            default -> {}
        }
        if (Keywords.SUBSCHEMA.contains(keyword) && !(keyword.equals("additionalProperties") && isFalse(value))) {
            visit(value, at);
        } else if (Keywords.SUBSCHEMA_LIST.contains(keyword)) {
            for (int i = 0; i < value.size(); i++) {
                visit(value.get(i), at.appendIndex(i));
            }
        } else if (Keywords.SUBSCHEMA_MAP.contains(keyword)) {
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                visit(member.getValue(), at.appendProperty(member.getKey()));
            }
        }
    }

    private void follow(String reference, JsonPointer at) {
        if (!REFERENCE.matcher(reference).matches() || target(root, reference).isMissingNode()) {
            report(at, "must be #/$defs/NAME or #/definitions/NAME, naming an entry at this schema's root");
        } else {
            visit(target(root, reference), JsonPointer.compile(reference.substring(1)));
        }
    }

    static JsonNode target(JsonNode root, String reference) {
        return root.at(reference.substring(1));
    }

    private void checkPattern(String pattern, JsonPointer at) {
        if (checkedPatterns.add(pattern)) {
            SafePattern.fault(pattern).ifPresent(fault -> report(at, fault));
        }
    }

    private static boolean describesObject(JsonNode schema) {
        JsonNode type = schema.path("type");
        return type.isMissingNode()
                ? Keywords.OF_OBJECTS.stream().anyMatch(schema::has)
                : "object".equals(type.textValue())
                        || type.valueStream().anyMatch(each -> "object".equals(each.textValue()));
    }

    private static boolean isFalse(JsonNode node) {
        return node.isBoolean() && !node.booleanValue();
    }

    private void require(boolean holds, JsonPointer at, String fault) {
        if (!holds) {
            report(at, fault);
        }
    }

    private void report(JsonPointer at, String fault) {
        if (faults.size() < Evaluation.MAX_ERRORS) {
            faults.add((at.matches() ? Violations.ROOT : Unicode.excerpt(at.toString(), 200)) + ": " + fault);
        }
    }
}
