package dev.postern.executor;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.contract.ApiOperation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An imported Action's {@code body}, written in its media type. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ApiBody(String mediaType, byte[] bytes) {
    private static final ApiOperation.Style REPEATED = new ApiOperation.Style("form", true);
    private static final ApiOperation.Style JSON = new ApiOperation.Style("json", false);

    static ApiBody of(
            ApiOperation.Body declared, JsonNode value, String boundary, Function<String, AttemptHost.Content> files) {
        String type = declared.mediaType();
        if (type.contains("json")) {
            return new ApiBody(type, value.toString().getBytes(UTF_8));
        }
        if (type.startsWith("application/x-www-form-urlencoded")) {
            return new ApiBody(
                    type,
                    value.propertyStream()
                            .flatMap(member ->
                                    Styles.fields(member.getKey(), member.getValue(), styleOf(declared, member))
                                            .stream())
                            .map(Styles.Field::encoded)
                            .collect(joining("&"))
                            .getBytes(US_ASCII));
        }
        if (type.startsWith("multipart/form-data")) {
            return new ApiBody(
                    "multipart/form-data; boundary=" + boundary, multipart(declared, value, boundary, files));
        }
        if (!isFile(value)) {
            return new ApiBody(
                    type.contains("*") ? "text/plain; charset=utf-8" : type,
                    value.asText().getBytes(UTF_8));
        }
        AttemptHost.Content content =
                files.apply(value.path(ApiOperation.FILE_ID).asText());
        return new ApiBody(type.contains("*") ? content.file().mediaType() : type, content.bytes());
    }

    /** The boundary holds the operation's id, which did not exist when the input or a file was written. */
    private static byte[] multipart(
            ApiOperation.Body declared, JsonNode value, String boundary, Function<String, AttemptHost.Content> files) {
        List<byte[]> pieces = new ArrayList<>();
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            List<JsonNode> items = member.getValue().isArray()
                    ? member.getValue().valueStream().toList()
                    : List.of(member.getValue());
            if (!items.isEmpty() && items.stream().allMatch(ApiBody::isFile)) {
                for (JsonNode item : items) {
                    AttemptHost.Content content =
                            files.apply(item.path(ApiOperation.FILE_ID).asText());
                    addPart(
                            pieces,
                            boundary,
                            member.getKey(),
                            "; filename=" + quoted(content.file().name()) + "\r\nContent-Type: "
                                    + content.file().mediaType(),
                            content.bytes());
                }
            } else {
                Styles.fields(member.getKey(), member.getValue(), styleOf(declared, member))
                        .forEach(field -> addPart(
                                pieces, boundary, field.name(), "", field.text().getBytes(UTF_8)));
            }
        }
        pieces.add(("--" + boundary + "--\r\n").getBytes(US_ASCII));
        ByteBuffer whole = ByteBuffer.allocate(size(pieces));
        pieces.forEach(whole::put);
        return whole.array();
    }

    private static void addPart(List<byte[]> pieces, String boundary, String name, String more, byte[] content) {
        pieces.addAll(List.of(
                ("--" + boundary + "\r\nContent-Disposition: form-data; name=" + quoted(name) + more + "\r\n\r\n")
                        .getBytes(UTF_8),
                content,
                new byte[] {'\r', '\n'}));
        if (content.length > 4_096 && size(pieces) > FetchFrame.MAX_BINARY_BODY) {
            throw new AttemptFault(413, "input-too-large", "The files of one request may have 32 MiB in all.");
        }
    }

    private static int size(List<byte[]> pieces) {
        return pieces.stream().mapToInt(piece -> piece.length).sum();
    }

    /** Unless the document says otherwise, an object in a form is JSON text. */
    private static ApiOperation.Style styleOf(ApiOperation.Body declared, Map.Entry<String, JsonNode> member) {
        return declared.styles().getOrDefault(member.getKey(), member.getValue().isObject() ? JSON : REPEATED);
    }

    private static boolean isFile(JsonNode value) {
        return value.size() == 1 && value.path(ApiOperation.FILE_ID).isTextual();
    }

    /** As browsers write a name in a part's header. */
    private static String quoted(String name) {
        return '"'
                + name.replace("\\", "%5C")
                        .replace("\"", "%22")
                        .replace("\r", "%0D")
                        .replace("\n", "%0A")
                + '"';
    }
}
