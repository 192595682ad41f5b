package dev.postern.spec.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Pins;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What an Action without Python stands for: one request of an imported API, or one tool of a wrapped MCP server.
 *
 * @param group the id of its tag in the API's document
 * @param text the rest of its file. An Assistant may have thousands, so each is parsed only when it is used.
 */
public record ApiOperation(String group, Optional<ActionRoute> request, String text) {
    public enum Kind {
        API,
        LOCAL_TOOL,
        REMOTE_TOOL
    }

    public static final JsonNode TOOL_RESULT_SCHEMA = StrictJson.parse("""
    {"type": "object", "required": ["content"], "properties": {
      "content": {"type": "array", "description": "The server's own content blocks."},
      "is_error": {"type": "boolean", "description": "The server reported an error, after it was sent a write."}}}""");

    /** The input member that selects fields of the reply. */
    public static final String FIELDS = "postern_fields";

    /** The only member of an object that stands for a file of the Team. */
    public static final String FILE_ID = "file_id";

    public static final JsonNode RESULT_SCHEMA = StrictJson.parse("""
            {"type": "object", "required": ["status", "body"], "properties": {
              "status": {"type": "integer"},
              "body": {"description": "The provider's reply. It is null if the reply is empty, or is in file."},
              "file": {"type": "object", "description": "A reply that is binary or too large, as a file of the Team."},
              "next": {"type": "object", "description": "The input members that ask for the next page."},
              "retry_after": {"type": "string"},
              "note": {"type": "string"}}}""");

    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");
    private static final Map<String, Pattern> SPELLINGS =
            Map.of("boolean", Pattern.compile("true|false"), "integer", INTEGER, "number", INTEGER);

    private static final List<String> STYLES =
            List.of("simple", "form", "spaceDelimited", "pipeDelimited", "tabDelimited", "deepObject", "json");

    /** How a value is written, in OpenAPI's terms. {@code json} writes it as JSON text. */
    public record Style(String name, boolean explode) {
        static Style read(Members members, String usual) {
            String name = members.optionalText("style").orElse(usual);
            if (!STYLES.contains(name)) {
                throw new MalformedJsonException("\"style\" must be one of " + STYLES);
            }
            return new Style(name, members.optionalBool("explode").orElse(name.equals("form")));
        }
    }

    /** {@code name} is its member in the input, and {@code sentAs} its name in the {@code path}, {@code query} or {@code header}. */
    public record Argument(String name, String place, String sentAs, Style style) {}

    /** {@code styles} are those of a form's fields. */
    public record Body(String mediaType, Map<String, Style> styles) {}

    public record Details(
            String description,
            Optional<String> accept,
            List<Argument> arguments,
            Optional<Body> body,
            ObjectNode input) {}

    public Kind kind() {
        return request.map(route -> route.tool().isPresent() ? Kind.REMOTE_TOOL : Kind.API)
                .orElse(Kind.LOCAL_TOOL);
    }

    /** A local server's tool has no one request. */
    public ActionRoute route() {
        return request.orElseThrow();
    }

    /** The server's own name for its tool. */
    public String tool() {
        return StrictJson.parse(text).required("tool").asText();
    }

    /** Throws {@link MalformedJsonException} if the text has another shape. */
    public Details details() {
        Members file =
                Members.of(StrictJson.parse(text), "tool", "description", "accept", "parameters", "body", "input");
        ObjectNode input = file.object("input");
        if (kind() == Kind.API) {
            input.withObjectProperty("properties")
                    .putObject(FIELDS)
                    .put("type", "array")
                    .put("maxItems", 64)
                    .put(
                            "description",
                            "Optional. Return only these fields of the reply, such as number or user.login.")
                    .putObject("items")
                    .put("type", "string")
                    .put("maxLength", 256);
        }
        return new Details(
                file.optionalText("description").orElse(""),
                file.optionalText("accept"),
                file.has("parameters")
                        ? file.array("parameters").stream()
                                .map(ApiOperation::argument)
                                .toList()
                        : List.of(),
                file.has("body") ? Optional.of(body(file.object("body"))) : Optional.empty(),
                input);
    }

    /** The input as it is meant: without a null parameter, with a pinned one that was left out, and with 7 for "7" or the reverse. */
    public ObjectNode complete(ObjectNode given, Pins pins) {
        Details details = details();
        ObjectNode input = StrictJson.object().setAll(given);
        if (input.path(FIELDS).isNull() || "".equals(input.path(FIELDS).textValue())) {
            input.remove(FIELDS);
        }
        for (Argument argument : details.arguments()) {
            String name = argument.name();
            if (!input.hasNonNull(name)) {
                input.remove(name);
                onlyValue(argument, pins).ifPresent(value -> input.put(name, value));
            }
            String type =
                    details.input().path("properties").path(name).path("type").asText();
            JsonNode value = input.path(name);
            if (type.equals("string") && value.isIntegralNumber()) {
                input.put(name, value.asText());
            } else if (value.isTextual()
                    && SPELLINGS.containsKey(type)
                    && SPELLINGS.get(type).matcher(value.asText()).matches()) {
                input.set(name, StrictJson.parse(value.asText()));
            }
        }
        return input;
    }

    /** The input's schema, in which a parameter that is pinned to one value is optional. */
    public ObjectNode inputSchema(Pins pins) {
        Details details = details();
        for (Argument argument : details.arguments()) {
            onlyValue(argument, pins).ifPresent(value -> {
                details.input()
                        .withArrayProperty("required")
                        .removeIf(name -> name.asText().equals(argument.name()));
                details.input()
                        .withObjectProperty("properties")
                        .withObjectProperty(argument.name())
                        .put("description", "Fixed to " + value + ", so leave it out.");
            });
        }
        return details.input();
    }

    private static Optional<String> onlyValue(Argument argument, Pins pins) {
        return pins.of(argument.sentAs())
                .filter(values -> argument.place().equals("path") && values.size() == 1)
                .map(values -> values.get(0));
    }

    private static Argument argument(JsonNode json) {
        Members members = Members.of(json, "name", "in", "as", "style", "explode");
        String place = members.text("in");
        if (!List.of("path", "query", "header").contains(place)) {
            throw new MalformedJsonException("\"in\" must be path, query or header");
        }
        return new Argument(
                members.text("name"),
                place,
                members.optionalText("as").orElse(members.text("name")),
                Style.read(members, place.equals("query") ? "form" : "simple"));
    }

    private static Body body(JsonNode json) {
        Members members = Members.of(json, "media_type", "styles");
        Map<String, Style> styles = new HashMap<>();
        json.path("styles")
                .forEachEntry(
                        (field, style) -> styles.put(field, Style.read(Members.of(style, "style", "explode"), "form")));
        return new Body(members.text("media_type"), styles);
    }
}
