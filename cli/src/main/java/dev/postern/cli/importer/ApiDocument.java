package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.text.Percent;
import dev.postern.spec.text.Unicode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An OpenAPI or Swagger document, with the files in its folder that it refers to. */
final class ApiDocument {
    private static final int MAX_HOPS = 32;

    private final URI location;
    private final JsonNode root;
    private final Map<Path, JsonNode> files = new HashMap<>();
    private long bytesRead;

    private ApiDocument(URI location, byte[] bytes) {
        this.location = location;
        this.root = DocumentParser.parse(bytes);
        this.bytesRead = bytes.length;
        if (!root.path("openapi").asText().startsWith("3")
                && !root.path("swagger").asText().startsWith("2")) {
            throw new UnusableException(
                    "it is not an OpenAPI 3 or Swagger 2 document: it has no such \"openapi\" or \"swagger\" member");
        }
    }

    private ApiDocument(JsonNode schema) {
        this.location = URI.create("urn:inline");
        this.root = schema;
    }

    /** A schema that refers to nothing but itself. */
    static ApiDocument ofSchema(JsonNode schema) {
        return new ApiDocument(schema);
    }

    static ApiDocument read(URI location) throws IOException, InterruptedException {
        return new ApiDocument(
                location,
                DocumentSource.isFile(location)
                        ? DocumentSource.read(Path.of(location))
                        : DocumentSource.fetch(location));
    }

    URI location() {
        return location;
    }

    JsonNode root() {
        return root;
    }

    boolean isSwagger() {
        return root.has("swagger");
    }

    /** The value itself, or what its {@code $ref} leads to. */
    JsonNode resolve(JsonNode value) {
        JsonNode target = value;
        for (int hops = 0; target.path("$ref").isTextual(); hops++) {
            String reference = target.path("$ref").asText();
            String[] parts = reference.split("#", 2);
            String pointer = parts.length == 1 ? "" : Percent.decode(parts[1]);
            JsonNode file = parts[0].isEmpty() ? root : file(parts[0]);
            target = pointer.isEmpty() || pointer.startsWith("/") ? file.at(pointer) : MissingNode.getInstance();
            if (target.isMissingNode() || hops == MAX_HOPS) {
                throw new UnusableException("the $ref " + Unicode.excerpt(reference, 120) + " leads nowhere");
            }
        }
        return target;
    }

    private JsonNode file(String name) {
        UnusableException outside = new UnusableException(
                "a $ref leads to " + Unicode.excerpt(name, 120) + ", which is not in the document's folder");
        if (!DocumentSource.isFile(location) || name.contains(":") || name.startsWith("//")) {
            throw outside;
        }
        try {
            Path folder = Path.of(location).resolveSibling("");
            Path path = folder.resolve(Percent.decode(name)).normalize();
            if (!path.startsWith(folder)
                    || !path.toRealPath().startsWith(folder.toRealPath())
                    || !Files.isRegularFile(path)) {
                throw outside;
            }
            if (!files.containsKey(path)) {
                bytesRead += Files.size(path);
                if (bytesRead > DocumentSource.MAX_BYTES) {
                    throw new UnusableException("the document's files have more than 64 MiB in all");
                }
                files.put(
                        path,
                        path.equals(Path.of(location))
                                ? root
                                : rebased(
                                        DocumentParser.parse(DocumentSource.read(path)),
                                        folder.relativize(path).toString()));
            }
            return files.get(path);
        } catch (IOException | InvalidPathException e) {
            throw new UnusableException("the file " + Unicode.excerpt(name, 120) + " of a $ref cannot be read");
        }
    }

    /** Makes each reference in a second file relative to the first one. */
    private static JsonNode rebased(JsonNode tree, String file) {
        if (tree instanceof ObjectNode object && tree.path("$ref").isTextual()) {
            String reference = tree.path("$ref").asText();
            object.put(
                    "$ref",
                    reference.startsWith("#")
                            ? file + reference
                            : reference.matches("/.*|[^#]*:.*")
                                    ? reference
                                    : file.replaceFirst("[^/]*$", "") + reference);
        }
        tree.forEach(child -> rebased(child, file));
        return tree;
    }
}
