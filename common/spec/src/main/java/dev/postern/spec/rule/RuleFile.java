package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.toml.TomlField;
import dev.postern.spec.toml.TomlFile;
import java.util.ArrayList;
import java.util.List;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** A Team's rules as TOML: one {@code [[rule]]} table each, with the members that the API has. */
public final class RuleFile {
    private RuleFile() {}

    /** Throws a {@link RejectedException} that names the line of every mistake. */
    public static List<AccessRule> read(String name, byte[] bytes) {
        TomlFile file = new TomlFile(name, "rules");
        List<Finding> findings = new ArrayList<>();
        TomlField root = TomlField.root(file, file.read(bytes), findings);
        root.requireTable(List.of("rule"));
        List<JsonNode> rules = new ArrayList<>();
        if (root.get("rule").isPresent()) {
            for (TomlField table : root.get("rule").requireList(0, RuleSet.MAX_RULES, "tables, each under [[rule]]")) {
                if (table.requireTable(RuleReader.MEMBERS)) {
                    ObjectNode json = StrictJson.object();
                    table.keys().forEach(key -> json.set(key, toJson(table.get(key))));
                    new RuleReader(json)
                            .faults()
                            .forEach((member, fault) -> table.get(member).report(fault));
                    rules.add(json);
                }
            }
        }
        if (!findings.isEmpty()) {
            throw new RejectedException(findings);
        }
        return rules.stream().map(RuleReader::read).toList();
    }

    public static List<String> write(List<AccessRule> rules) {
        List<String> lines = new ArrayList<>(
                List.of("# Postern rules. `postern rule apply TEAM FILE` makes these the Team's only rules."));
        for (AccessRule rule : rules) {
            lines.addAll(List.of("", "# " + rule.sentence(), "[[rule]]"));
            // A JSON string, number, boolean or array of strings is also a TOML value.
            rule.toJson().forEachEntry((member, value) -> lines.add(member + " = " + value));
        }
        return lines;
    }

    private static JsonNode toJson(TomlField field) {
        Object value = field.value().orElseThrow();
        if (value instanceof TomlArray) {
            return StrictJson.array()
                    .addAll(field.elements().stream().map(RuleFile::toJson).toList());
        }
        return value instanceof Boolean || value instanceof Long
                ? StrictJson.parse(value.toString())
                : value instanceof TomlTable ? StrictJson.object() : TextNode.valueOf(value.toString());
    }
}
