package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What a call holds under one field's name.
 *
 * @param texts one for each item, if it is a list
 * @param missing whether the field, or that of any item, is absent
 * @param doubtful whether it is unreadable or repeated, so that a provider might read anything there
 */
record FieldValue(List<String> texts, boolean missing, boolean doubtful) {
    static final FieldValue MISSING = new FieldValue(List.of(), true, false);
    static final FieldValue DOUBTFUL = new FieldValue(List.of(), false, true);

    static FieldValue of(List<String> texts) {
        return new FieldValue(texts, texts.isEmpty(), false);
    }

    boolean isAbsent() {
        return texts.isEmpty() && !doubtful;
    }

    /** Follows a dotted name into JSON, and into each item of every list on the way. */
    static FieldValue in(JsonNode node, String name) {
        if (node.isNull() || (node.isArray() && node.isEmpty())) {
            return MISSING;
        }
        if (node.isArray()) {
            List<FieldValue> items =
                    node.valueStream().map(item -> in(item, name)).toList();
            return new FieldValue(
                    items.stream().flatMap(item -> item.texts.stream()).toList(),
                    items.stream().anyMatch(FieldValue::missing),
                    items.stream().anyMatch(FieldValue::doubtful));
        }
        if (name.isEmpty()) {
            return node.isObject()
                    ? DOUBTFUL
                    : of(List.of(
                            node.isNumber()
                                    ? node.decimalValue().stripTrailingZeros().toPlainString()
                                    : node.asText()));
        }
        if (!node.isObject()) {
            // Text where an object belongs may be JSON that the provider goes on to read.
            return DOUBTFUL;
        }
        // A member's own name may hold dots.
        List<String> members = node.properties().stream()
                .map(Map.Entry::getKey)
                .filter(key -> !key.isEmpty() && (name + ".").regionMatches(true, 0, key + ".", 0, key.length() + 1))
                .toList();
        if (members.size() != 1 || !name.startsWith(members.get(0))) {
            return members.isEmpty() ? MISSING : DOUBTFUL;
        }
        return in(
                node.path(members.get(0)),
                name.substring(Math.min(name.length(), members.get(0).length() + 1)));
    }
}
