package dev.postern.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.HttpRequestView;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.FormFields;
import dev.postern.spec.text.Unicode;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Inputs and requests as an approver reads them. Nothing is left out or invisible, and no text can pass for another's. */
public final class ReadableText {
    /** A line break within a JSON string, with the escaped backslashes before it. */
    private static final Pattern LINE_BREAK = Pattern.compile("(?<!\\\\)((?:\\\\\\\\)*+)\\\\n");

    /** One member of an object. */
    public record Row(String name, String text) {}

    private ReadableText() {}

    /** JSON in which a line break within a text is a line break. The line that follows starts with a bar. */
    public static String json(JsonNode value) {
        return LINE_BREAK
                .matcher(Unicode.spellInvisible(value.toPrettyString()))
                .replaceAll("$1\n    | ");
    }

    /** For a page, where each value has a box of its own. A text of several lines is shown without quotes. */
    public static List<Row> rows(JsonNode object) {
        return object.properties().stream()
                .map(member -> new Row(
                        line(member.getKey()),
                        member.getValue().isTextual()
                                        && member.getValue().asText().contains("\n")
                                ? Unicode.spellInvisible(member.getValue().asText())
                                : json(member.getValue())))
                .toList();
    }

    /** The body's fields, if it is a JSON object or a form. */
    public static Optional<JsonNode> fields(HttpRequestView request) {
        String body = request.body().orElse("");
        try {
            if (body.stripLeading().startsWith("{")) {
                // Java would round a long fraction, so the approver would not see what is sent.
                return Optional.of(StrictJson.parse(body))
                        .filter(json -> !body.matches("(?s).*[:,\\[]\\s*-?[0-9]*\\.[0-9]{16}.*"));
            }
        } catch (MalformedJsonException e) {
            return Optional.empty();
        }
        if (body.isEmpty()
                || request.headers().stream()
                        .noneMatch(line -> line.matches("(?i)content-type: application/x-www-form-urlencoded.*"))) {
            return Optional.empty();
        }
        ObjectNode form = StrictJson.object();
        List<FormFields.Pair> pairs = new FormFields(body).pairs();
        pairs.forEach(pair -> form.put(pair.name(), pair.value()));
        return form.size() == pairs.size() ? Optional.of(form) : Optional.empty();
    }

    /** The body as it is sent. */
    public static String body(HttpRequestView request) {
        String text = request.body()
                .map(Unicode::spellInvisible)
                .orElseGet(() -> "base64: " + request.bodyBase64().orElse(""));
        int kept = request.body()
                .map(body -> body.getBytes(UTF_8).length)
                .orElseGet(() -> Base64.getDecoder().decode(request.bodyBase64().orElse("")).length);
        return kept < request.bodySize()
                ? text + "\n(the first " + kept + " of " + request.bodySize() + " bytes)"
                : text;
    }

    public static String line(String text) {
        return Unicode.spellInvisible(text).replace("\n", "\\n");
    }
}
