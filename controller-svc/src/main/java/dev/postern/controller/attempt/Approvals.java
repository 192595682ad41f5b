package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What people have approved of one operation.
 *
 * @param operation whether it was approved as a whole, from its input
 * @param requests the {@link HeldRequest}s that were approved one by one
 */
public record Approvals(boolean operation, List<JsonNode> requests) {
    public static final Approvals NONE = new Approvals(false, List.of());

    /** An Action that makes another request on every run must not ask for ever. */
    static final int MAX_REQUESTS = 8;

    public Approvals {
        requests = List.copyOf(requests);
    }

    /** These and one more: of a request if there is one, and otherwise of the operation. */
    public Approvals and(Optional<JsonNode> request) {
        return new Approvals(
                operation || request.isEmpty(),
                Stream.concat(requests.stream(), request.stream()).toList());
    }

    @Override
    public String toString() {
        return "[approvals]";
    }
}
