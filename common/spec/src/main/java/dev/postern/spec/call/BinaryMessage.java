package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A JSON message between Services. If one member's {@code body} is bytes, the message is a line of JSON and then those
 * bytes. Otherwise it is the JSON alone, with no line feed.
 */
public final class BinaryMessage {
    public static final String MEDIA_TYPE = "application/octet-stream";

    private BinaryMessage() {}

    public static byte[] write(ObjectNode message, String member) {
        if (!(message.required(member).get("body") instanceof BinaryNode bytes)) {
            return StrictJson.write(message);
        }
        ObjectNode holder = StrictJson.object()
                .<ObjectNode>setAll((ObjectNode) message.required(member))
                .without("body");
        byte[] body = bytes.binaryValue();
        byte[] line =
                StrictJson.line(StrictJson.object().<ObjectNode>setAll(message).set(member, holder));
        return ByteBuffer.allocate(line.length + body.length)
                .put(line)
                .put(body)
                .array();
    }

    public static JsonNode read(byte[] bytes, String member) {
        int end = 0;
        while (end < bytes.length && bytes[end] != '\n') {
            end++;
        }
        JsonNode message = StrictJson.parseRequest(Arrays.copyOf(bytes, end));
        if (end == bytes.length) {
            return message;
        }
        if (!(message.get(member) instanceof ObjectNode holder)) {
            throw new MalformedJsonException(
                    "expected a line of JSON with the object \"" + member + "\", and then a body");
        }
        holder.put("body", Arrays.copyOfRange(bytes, end + 1, bytes.length));
        return message;
    }
}
