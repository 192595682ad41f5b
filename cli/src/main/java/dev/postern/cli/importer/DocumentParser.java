package dev.postern.cli.importer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.json.StrictJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads JSON or YAML into one kind of tree. */
final class DocumentParser {
    private static final int MAX_VALUES = 4_000_000;
    private static final int MAX_DEPTH = 200;
    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(2L * MAX_VALUES)
                            .build())
                    .enable(
                            JsonReadFeature.ALLOW_TRAILING_COMMA,
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                    .build())
            .build();
    private static final Pattern NUMBER =
            Pattern.compile("-?(0|[1-9][0-9]{0,30})(\\.[0-9]{1,30})?([eE][-+]?[0-9]{1,2})?");

    private int values;

    private DocumentParser() {}

    /** Throws an {@link UnusableException} that says where the syntax is wrong. */
    static JsonNode parse(byte[] bytes) {
        try {
            StringWriter decoded = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(decoded);
            String text = decoded.toString();
            return text.stripLeading().startsWith("{") ? JSON.readTree(text) : yaml(text);
        } catch (CharacterCodingException e) {
            throw new UnusableException("it is not Unicode text; save it as UTF-8");
        } catch (StreamConstraintsException e) {
            throw tooLarge();
        } catch (JsonProcessingException e) {
            throw new UnusableException(
                    "its JSON has a mistake at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr());
        } catch (MarkedYAMLException e) {
            throw new UnusableException("it is not JSON, and its YAML has a mistake at line "
                    + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem());
        } catch (IOException | YAMLException e) {
            throw new UnusableException("it is neither JSON nor YAML: " + e.getMessage());
        }
    }

    private static JsonNode yaml(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(DocumentSource.MAX_BYTES);
        options.setNestingDepthLimit(MAX_DEPTH);
        options.setMaxAliasesForCollections(MAX_VALUES);
        options.setTagInspector(tag -> true); // No object is ever constructed from a tag.
        // Descriptions that were pasted from elsewhere often hold control characters, which YAML forbids.
        Node root = new Yaml(options).compose(new StringReader(text.replaceAll("[\\x7F-\\x9F]", " ")));
        return root == null ? NullNode.getInstance() : new DocumentParser().tree(root, 0);
    }

    /** An alias is written out each time, so the count also bounds a document that is small only as text. */
    private JsonNode tree(Node node, int depth) {
        if (++values > MAX_VALUES || depth > MAX_DEPTH) {
            throw tooLarge();
        }
        if (node instanceof SequenceNode sequence) {
            return StrictJson.array()
                    .addAll(sequence.getValue().stream()
                            .map(item -> tree(item, depth + 1))
                            .toList());
        }
        if (node instanceof MappingNode mapping) {
            ObjectNode object = StrictJson.object();
            for (NodeTuple member : mapping.getValue()) {
                JsonNode value = tree(member.getValueNode(), depth + 1);
                if (member.getKeyNode().getTag().equals(Tag.MERGE)) {
                    (value.isArray() ? value.valueStream() : Stream.of(value))
                            .forEach(merged -> merged.forEachEntry(object::putIfAbsent));
                } else if (member.getKeyNode() instanceof ScalarNode key) {
                    object.set(key.getValue(), value);
                }
            }
            return object;
        }
        return scalar((ScalarNode) node);
    }

    /** OpenAPI uses YAML 1.2, in which {@code no}, {@code on} and dates are text. */
    private static JsonNode scalar(ScalarNode scalar) {
        String text = scalar.getValue();
        if (!scalar.isPlain() || scalar.getTag().equals(Tag.STR)) {
            return TextNode.valueOf(text);
        }
        if (scalar.getTag().equals(Tag.NULL)) {
            return NullNode.getInstance();
        }
        return text.matches("(?i)true|false") || NUMBER.matcher(text).matches()
                ? StrictJson.parse(text.toLowerCase(Locale.ROOT))
                : TextNode.valueOf(text);
    }

    private static UnusableException tooLarge() {
        return new UnusableException(
                "it has more than " + MAX_VALUES + " values, or nests them more than " + MAX_DEPTH + " deep");
    }
}
