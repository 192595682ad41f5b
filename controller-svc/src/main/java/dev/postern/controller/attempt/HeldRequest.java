package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.HttpRequestView;
import dev.postern.api.Views;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;

/**
 * A request that waits for an approval, as the journal keeps it: a fetch frame with the digest of the request and the size of its
 * body. Of a body that is larger than an Action's own can be, it has only the start.
 */
public record HeldRequest(JsonNode kept) {
    static HeldRequest of(ProviderRequest request) {
        byte[] start = new byte[Math.min(request.body().remaining(), FetchFrame.MAX_BODY)];
        request.body().get(start);
        ObjectNode frame = FetchFrame.of(request.method().name(), request.url(), request.headers(), start);
        request.timeout().ifPresent(timeout -> frame.put("timeout_ms", timeout.toMillis()));
        return new HeldRequest(frame.put("digest", request.digest().value())
                .put("size", request.body().remaining()));
    }

    public ProviderRequest request() {
        return FetchFrame.parse(frame());
    }

    public HttpRequestView view() {
        return Views.of(request(), Integer.MAX_VALUE)
                .withBodySize(kept.required("size").asLong());
    }

    Digest digest() {
        return new Digest(kept.required("digest").asText());
    }

    /** The frame to send in place of a call, if that has the same method and URL and the approved bytes can be had. */
    Optional<JsonNode> replacing(JsonNode asked) {
        ProviderRequest call;
        try {
            call = FetchFrame.parse(asked);
        } catch (MalformedJsonException e) {
            return Optional.empty();
        }
        if (!call.method().name().equals(kept.required("method").asText())
                || !call.url().equals(kept.required("url").asText())) {
            return Optional.empty();
        }
        return call.digest().equals(digest())
                ? Optional.of(asked)
                : Optional.of(frame()).filter(whole -> kept.required("size").asLong() <= FetchFrame.MAX_BODY);
    }

    private JsonNode frame() {
        return StrictJson.object().<ObjectNode>setAll((ObjectNode) kept).without(List.of("digest", "size"));
    }

    @Override
    public String toString() {
        return "[request]";
    }
}
