package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.HeaderNames;
import dev.postern.spec.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the file of one imported Action. */
final class ActionFile {
    private static final Set<String> OWN_HEADERS = Set.of("accept", "content-type", "authorization", "cookie");
    private static final Map<String, String> COLLECTION_FORMATS =
            Map.of("ssv", "spaceDelimited", "pipes", "pipeDelimited", "tsv", "tabDelimited");

    private final DescribedOperation operation;
    private final List<JsonNode> parameters;
    private final String auth;

    ActionFile(DescribedOperation operation, String auth) {
        this.operation = operation;
        this.parameters = operation.parameters();
        this.auth = auth;
    }

    /** If the input's schema is too large, its deepest levels are left open. */
    ObjectNode toJson(String route, int maxBytes) {
        for (int depth : new int[] {8, 5, 3, 2, 1, 0}) {
            try {
                ObjectNode file = toJson(route, new InputSchemas(operation.document(), depth));
                if (Schema.fitsBounds(file.path("input"))
                        && (depth <= 1 || StrictJson.write(file).length <= maxBytes)) {
                    return file;
                }
            } catch (InputSchemas.TooLargeException e) {
                // The next depth has fewer schemas.
            }
        }
        throw new UnusableException("it has too many parameters");
    }

    /** A field that some documents declare although the credential takes its place. */
    static boolean isCredential(String name) {
        return Words.kebab(name).matches("token|access-token|api-?key");
    }

    /** Empty for the usual style. */
    static ObjectNode style(JsonNode parameter) {
        ObjectNode style = StrictJson.object();
        if (parameter.has("content")) {
            return style.put("style", "json");
        }
        if (parameter.path("type").asText().equals("array")) {
            String format = parameter.path("collectionFormat").asText();
            return style.put("style", COLLECTION_FORMATS.getOrDefault(format, "form"))
                    .put("explode", format.equals("multi"));
        }
        if (parameter.path("style").asText().matches("spaceDelimited|pipeDelimited|deepObject")) {
            style.set("style", parameter.path("style"));
        }
        return parameter.path("explode").isBoolean() ? style.set("explode", parameter.path("explode")) : style;
    }

    private ObjectNode toJson(String route, InputSchemas schemas) {
        ObjectNode file = StrictJson.object()
                .put("route", route)
                .put("group", operation.group())
                .put("summary", operation.summary());
        String description = Words.prose(operation.json().path("description"), 1_500);
        if (!description.isEmpty() && !description.equals(operation.summary())) {
            file.put("description", description);
        }
        accept().ifPresent(types -> file.put("accept", types));
        ObjectNode input = StrictJson.object().put("type", "object");
        ObjectNode members = input.putObject("properties");
        for (JsonNode parameter : arguments(route)) {
            String place = parameter.path("in").asText();
            String sentAs = place.equals("path")
                    ? DescribedOperation.routeName(parameter.path("name").asText())
                    : parameter.path("name").asText();
            String name = members.has(sentAs) || sentAs.matches("body|postern_.*") ? place + "_" + sentAs : sentAs;
            ObjectNode argument = file.withArrayProperty("parameters")
                    .addObject()
                    .put("name", name)
                    .put("in", place);
            argument.setAll(style(parameter));
            if (!name.equals(sentAs)) {
                argument.put("as", sentAs);
            }
            members.set(name, schemaOf(parameter, schemas));
            if (place.equals("path") || (parameter.path("required").asBoolean() && !isCredential(sentAs))) {
                input.withArrayProperty("required").add(name);
            }
        }
        RequestBody.of(operation, parameters).ifPresent(body -> {
            ObjectNode sent = file.putObject("body").put("media_type", body.mediaType());
            if (!body.styles().isEmpty()) {
                sent.set("styles", body.styles());
            }
            members.set("body", body.inputSchema(schemas));
            if (body.required()) {
                input.withArrayProperty("required").add("body");
            }
        });
        return file.set("input", input.put("additionalProperties", false));
    }

    /** The parameters that a caller gives: each name in the path, whether declared or not, and then the others. */
    private List<JsonNode> arguments(String route) {
        List<JsonNode> arguments = new ArrayList<>();
        for (String name : operation.pathNames()) {
            arguments.add(parameters.stream()
                    .filter(each -> each.path("in").asText().equals("path")
                            && each.path("name").asText().equals(name))
                    .findFirst()
                    .orElseGet(() -> StrictJson.object()
                            .put("name", name)
                            .put("in", "path")
                            .put("type", "string")));
        }
        for (JsonNode parameter : parameters) {
            String place = parameter.path("in").asText();
            String name = parameter.path("name").asText();
            if (parameter.path("required").asBoolean() && place.equals("cookie")) {
                throw new UnusableException("it needs a cookie, and Postern sends none");
            }
            if (parameter.path("style").asText().matches("matrix|label")) {
                throw new UnusableException("a parameter has the style "
                        + parameter.path("style").asText() + ", which Postern does not write");
            }
            boolean sendable = place.equals("query")
                    ? !name.isEmpty() && Words.isPlain(name) && !route.matches(".*[?&]" + Pattern.quote(name) + "=.*")
                    : place.equals("header")
                            && name.matches(HeaderNames.GRAMMAR)
                            && !HeaderNames.isTransport(name)
                            && !OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT));
            if (sendable && !auth.equalsIgnoreCase(place + ":" + name)) {
                arguments.add(parameter);
            }
        }
        return arguments;
    }

    private static ObjectNode schemaOf(JsonNode parameter, InputSchemas schemas) {
        JsonNode declared = parameter.has("content")
                ? parameter
                        .path("content")
                        .valueStream()
                        .findFirst()
                        .orElse(parameter)
                        .path("schema")
                : parameter.has("schema") ? parameter.path("schema") : parameter;
        ObjectNode schema = schemas.convert(declared, false);
        String description = Words.prose(parameter.path("description"), 400);
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    /** JSON, if the operation offers it. Any other type is second best, since documents often name too few. */
    private Optional<String> accept() {
        Stream<String> types = operation.document().isSwagger()
                ? (operation.json().has("produces")
                                ? operation.json()
                                : operation.document().root())
                        .path("produces")
                        .valueStream()
                        .map(JsonNode::asText)
                : operation
                        .json()
                        .path("responses")
                        .propertyStream()
                        .filter(response -> response.getKey().startsWith("2"))
                        .flatMap(response -> contentOf(response.getValue()).propertyStream())
                        .map(Map.Entry::getKey);
        return types.filter(type -> type.matches("[ -~]{0,80}json[ -~]{0,40}"))
                .min(Comparator.comparing(type -> !type.equals("application/json")))
                .map(type -> type + ", */*;q=0.1");
    }

    private JsonNode contentOf(JsonNode response) {
        try {
            return operation.document().resolve(response).path("content");
        } catch (UnusableException e) {
            return MissingNode.getInstance();
        }
    }
}
