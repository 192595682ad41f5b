package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A JSON message between Services, of which one member's {@code body} is bytes: a line of JSON, and then those bytes. */
public final class BinaryMessage {
    public static final String MEDIA_TYPE = "application/octet-stream";

    private BinaryMessage() {}

    public static byte[] write(ObjectNode message, String member) {
        ObjectNode holder = StrictJson.object().setAll((ObjectNode) message.required(member));
        byte[] body = holder.remove("body") instanceof BinaryNode bytes ? bytes.binaryValue() : new byte[0];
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
        if (end == bytes.length || !(message.get(member) instanceof ObjectNode holder)) {
            throw new MalformedJsonException(
                    "expected a line of JSON with the object \"" + member + "\", and then a body");
        }
        holder.put("body", Arrays.copyOfRange(bytes, end + 1, bytes.length));
        return message;
    }
}
