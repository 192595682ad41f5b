package dev.postern.spec.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.json.Members;
import dev.postern.spec.text.Unicode;
import java.util.Optional;
import java.util.function.Function;

/** Free text within a length. */
record TextField(Optional<Copy> placeholder, long minLength, long maxLength, boolean required) implements Field {
    static TextField read(Members request, int cap, Catalog catalog) {
        long maxLength = request.integer("max_length", 0, cap);
        return new TextField(
                request.any("placeholder").isNull()
                        ? Optional.empty()
                        : Optional.of(Copy.read(request, "placeholder", 120, catalog)),
                request.integer("min_length", 0, maxLength),
                maxLength,
                request.bool("required"));
    }

    @Override
    public Optional<String> fault(JsonNode value) {
        long least = Math.max(minLength, required ? 1 : 0);
        int length = Unicode.length(value.asText());
        return value.isTextual()
                        && Unicode.isWellFormed(value.asText())
                        && (length >= least || (length == 0 && !required))
                        && length <= maxLength
                ? Optional.empty()
                : Optional.of("must be text of " + least + " to " + maxLength + " characters");
    }

    @Override
    public void describe(ObjectNode view, Function<Copy, String> renderer) {
        view.put("placeholder", placeholder.map(renderer).orElse(null))
                .put("min_length", minLength)
                .put("max_length", maxLength);
    }
}
