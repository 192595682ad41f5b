package dev.postern.controller.team;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * A Team's token, without its value.
 *
 * @param revision changes when the token is rotated
 */
public record Token(String id, String role, Instant issuedAt, String revision) {
    public ObjectNode toJson() {
        return StrictJson.object()
                .put("id", id)
                .put("role", role)
                .put("issued_at", issuedAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
