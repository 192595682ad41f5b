package dev.postern.spec.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** JSON as both specifications read it: UTF-8, one document, no repeated member name and no non-finite number. */
public final class StrictJson {
    /** Deep enough for any admitted document, and shallow enough for recursion over a parsed tree. */
    public static final int MAX_DEPTH = 256;

    /** More than the longest invocation can have, since each token takes a byte. */
    public static final int MAX_REQUEST_TOKENS = 600_000;

    private static final ObjectMapper MAPPER = mapper(StreamReadConstraints.DEFAULT_MAX_TOKEN_COUNT);
    private static final ObjectMapper REQUEST_MAPPER = mapper(MAX_REQUEST_TOKENS);

    private StrictJson() {}

    private static ObjectMapper mapper(long maxTokens) {
        return JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(MAX_DEPTH)
                                .maxTokenCount(maxTokens)
                                .build())
                        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
                        .build())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    public static JsonNode parse(byte[] utf8) {
        return parse(decode(utf8));
    }

    public static JsonNode parse(String text) {
        return parse(MAPPER, text);
    }

    /** Parses a request's body, and stops before its tree can take more memory than {@link #MAX_REQUEST_TOKENS} do. */
    public static JsonNode parseRequest(byte[] utf8) {
        return parse(REQUEST_MAPPER, decode(utf8));
    }

    private static String decode(byte[] utf8) {
        String text = new String(utf8, UTF_8);
        try {
            // That was quicker, but puts U+FFFD in place of what is malformed.
            return text.indexOf(0xFFFD) < 0
                    ? text
                    : UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString();
        } catch (CharacterCodingException e) {
            throw new MalformedJsonException("the JSON is not UTF-8");
        }
    }

    private static JsonNode parse(ObjectMapper mapper, String text) {
        JsonNode document;
        try {
            document = mapper.readTree(text);
        } catch (StreamConstraintsException e) {
            throw new MalformedJsonException("the JSON nests deeper than " + MAX_DEPTH
                    + ", or has an oversized name or number"
                    + (mapper.equals(MAPPER) ? "" : ", or over " + MAX_REQUEST_TOKENS + " names, values and brackets"));
        } catch (JsonProcessingException e) {
            // Jackson's message quotes the input, so only its position is kept.
            JsonLocation at = e.getLocation();
            throw new MalformedJsonException("the JSON has a syntax error or a repeated member name"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
        }
        if (document.isMissingNode()) {
            throw new MalformedJsonException("the JSON is empty");
        }
        requireFinite(document);
        return document;
    }

    /** Compact, pure-ASCII JSON with members in their own order: the form of a line sent to an Action. */
    public static byte[] write(JsonNode document) {
        try {
            return MAPPER.writeValueAsBytes(document);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@link #write}, ended by a line feed. */
    public static byte[] line(JsonNode document) {
        byte[] json = write(document);
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        return line;
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    public static ArrayNode strings(Iterable<String> values) {
        ArrayNode array = array();
        values.forEach(array::add);
        return array;
    }

    private static void requireFinite(JsonNode node) {
        if (node.isDouble() && !Double.isFinite(node.doubleValue())) {
            throw new MalformedJsonException("the JSON has a number too large to be finite");
        }
        node.forEach(StrictJson::requireFinite);
    }
}
