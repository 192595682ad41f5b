package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An operation's body, from either generation of document. */
record RequestBody(String mediaType, JsonNode schema, boolean required, ObjectNode styles) {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String MULTIPART = "multipart/form-data";

    static Optional<RequestBody> of(DescribedOperation operation, List<JsonNode> parameters) {
        // Proxies drop the body of a GET, and Postern sends none.
        if (Set.of("GET", "HEAD").contains(operation.method())) {
            return Optional.empty();
        }
        if (operation.document().isSwagger()) {
            return ofParameters(operation, parameters);
        }
        JsonNode body = operation.document().resolve(operation.json().path("requestBody"));
        return preferred(body.path("content")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList())
                .map(type -> {
                    JsonNode content = body.path("content").path(type);
                    ObjectNode styles = StrictJson.object();
                    content.path("encoding").forEachEntry((field, encoding) -> {
                        ObjectNode style = ActionFile.style(encoding);
                        if (!style.isEmpty() && Words.isPlain(field)) {
                            styles.set(field, style);
                        }
                    });
                    boolean untyped = type.equals("*/*")
                            && !content.path("schema").isEmpty()
                            && !operation
                                    .document()
                                    .resolve(content.path("schema"))
                                    .path("type")
                                    .asText()
                                    .equals("string");
                    return new RequestBody(
                            untyped || type.matches("application/\\*\\+json") ? "application/json" : type,
                            content.path("schema"),
                            body.path("required").asBoolean(),
                            styles);
                });
    }

    ObjectNode inputSchema(InputSchemas schemas) {
        if (mediaType.contains("json")) {
            return schemas.convert(schema, false);
        }
        if (mediaType.startsWith(FORM) || mediaType.startsWith(MULTIPART)) {
            return schemas.convert(schema, mediaType.startsWith(MULTIPART)).put("type", "object");
        }
        ObjectNode either =
                StrictJson.object().put("description", "The body as text, or a file. It is sent as " + mediaType + ".");
        either.putArray("anyOf").add(InputSchemas.file()).addObject().put("type", "string");
        return either;
    }

    private static Optional<RequestBody> ofParameters(DescribedOperation operation, List<JsonNode> parameters) {
        List<String> consumes = (operation.json().has("consumes")
                        ? operation.json()
                        : operation.document().root())
                .path("consumes")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        Optional<JsonNode> whole = parameters.stream()
                .filter(parameter -> parameter.path("in").asText().equals("body"))
                .findFirst();
        if (whole.isPresent()) {
            return Optional.of(new RequestBody(
                    preferred(consumes).orElse("application/json"),
                    whole.get().path("schema"),
                    whole.get().path("required").asBoolean(),
                    StrictJson.object()));
        }
        List<JsonNode> fields = parameters.stream()
                .filter(parameter -> parameter.path("in").asText().equals("formData"))
                .toList();
        ObjectNode schema = StrictJson.object().put("type", "object");
        ObjectNode styles = StrictJson.object();
        for (JsonNode field : fields) {
            String name = field.path("name").asText();
            schema.withObjectProperty("properties").set(name, field);
            if (field.path("required").asBoolean() && !ActionFile.isCredential(name)) {
                schema.withArrayProperty("required").add(name);
            }
            if (field.path("type").asText().equals("array") && Words.isPlain(name)) {
                styles.set(name, ActionFile.style(field));
            }
        }
        boolean multipart =
                fields.stream().anyMatch(field -> field.path("type").asText().equals("file"))
                        || (consumes.contains(MULTIPART) && !consumes.contains(FORM));
        return Optional.of(new RequestBody(multipart ? MULTIPART : FORM, schema, schema.has("required"), styles))
                .filter(body -> !fields.isEmpty());
    }

    private static Optional<String> preferred(List<String> types) {
        List<String> order = List.of("application/json", "json", FORM, MULTIPART, "");
        return order.stream()
                .flatMap(wanted -> types.stream()
                        .filter(type -> type.matches("[ -~]{3,200}")
                                && (type.equals(wanted)
                                        || (!wanted.equals("application/json") && type.contains(wanted)))))
                .findFirst();
    }
}
