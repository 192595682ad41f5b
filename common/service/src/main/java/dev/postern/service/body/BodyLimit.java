package dev.postern.service.body;

import dev.postern.spec.json.StrictJson;
import io.vertx.core.http.HttpServerRequest;
import java.lang.annotation.Annotation;
import java.util.Optional;

/** How large a route's body may be, and how much heap one of a given size can take while it is handled. */
public record BodyLimit(int maxBytes, boolean json) {
    private static final int DEFAULT_BYTES = 65_536;

    /** A body this small is bounded well enough by the number of open requests, so it never waits behind a large one. */
    private static final int SMALL_BYTES = 4_096;

    private static final int COPIES = 3;

    /** Jackson's tree takes up to about this much for one token, in a document of nested objects. */
    private static final int BYTES_PER_TOKEN = 96;

    /** The limit of a route's parameter. Empty if it is no body, or a stream that is never held whole. */
    public static Optional<BodyLimit> of(Class<?> type, Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            if (annotation instanceof MaxBytes max) {
                return Optional.of(new BodyLimit(max.value(), max.json()));
            }
        }
        return type == JsonBody.class ? Optional.of(new BodyLimit(DEFAULT_BYTES, true)) : Optional.empty();
    }

    /** The most that a body which has not been read yet could cost. */
    public long heapCost(HttpServerRequest request) {
        long length = Math.min(BodyReceiver.announcedLength(request).orElse(maxBytes), maxBytes);
        return heapCost(length, length);
    }

    /** The most that this body can cost. Every token but one has a punctuation mark of its own. */
    public long heapCost(byte[] body) {
        long punctuation = 0;
        for (int at = 0; json && at < body.length; at++) {
            byte mark = body[at];
            punctuation +=
                    mark == ',' || mark == ':' || mark == '{' || mark == '}' || mark == '[' || mark == ']' ? 1 : 0;
        }
        return heapCost(body.length, punctuation);
    }

    private long heapCost(long bytes, long tokens) {
        return bytes <= SMALL_BYTES
                ? 0
                : COPIES * bytes + (json ? BYTES_PER_TOKEN * Math.min(tokens, StrictJson.MAX_REQUEST_TOKENS) : 0);
    }
}
