package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.schema.Schema;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Unicode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The file of each of an MCP server's tools. What a tool says of its own effect is not kept, since nothing checks it. */
final class ToolFiles {
    private final Map<String, JsonNode> files = new TreeMap<>();
    private final List<Import.Skipped> skipped = new ArrayList<>();

    ToolFiles(JsonNode tools) {
        Map<String, Long> uses =
                tools.valueStream().collect(Collectors.groupingBy(ToolFiles::idOf, Collectors.counting()));
        for (JsonNode tool : tools) {
            String name = tool.path("name").asText();
            Optional<ObjectNode> input = IntStream.of(8, 5, 3, 1)
                    .mapToObj(depth -> input(tool.path("inputSchema"), depth))
                    .flatMap(Optional::stream)
                    .findFirst();
            if (!Grammar.line(128).accepts(name) || !Words.isPlain(name) || input.isEmpty()) {
                skipped.add(new Import.Skipped(
                        Unicode.excerpt(name, 80),
                        input.isEmpty() ? "its input schema is too large" : "its name is not one line of plain text"));
                continue;
            }
            String summary = Words.line(
                    TextNode.valueOf(Words.prose(tool.path("description"), 400)
                            .lines()
                            .findFirst()
                            .orElse("")),
                    160);
            files.put(
                    ApiProject.fileOf(
                            uses.getOrDefault(idOf(tool), 0L) == 1 ? idOf(tool) : Words.marked(idOf(tool), name)),
                    StrictJson.object()
                            .put("tool", name)
                            .put("summary", summary.isEmpty() ? name : summary)
                            .put("description", Words.prose(tool.path("description"), 4_000))
                            .set("input", input.get()));
        }
    }

    Map<String, JsonNode> files() {
        return files;
    }

    List<Import.Skipped> skipped() {
        return skipped;
    }

    private static String idOf(JsonNode tool) {
        return Words.id(tool.path("name").asText(), "tool");
    }

    private static Optional<ObjectNode> input(JsonNode schema, int depth) {
        try {
            return Optional.of(new InputSchemas(ApiDocument.ofSchema(schema), depth)
                            .convert(schema, false)
                            .put("type", "object"))
                    .filter(Schema::fitsBounds);
        } catch (InputSchemas.TooLargeException e) {
            return Optional.empty();
        }
    }
}
