package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;

/**
 * What the controller vouches for about one attempt. Hosts and routes are not part of it: egress-svc reads those from
 * the artifact that {@code digest} names.
 *
 * @param authorized whether the transcript holds the Action's Authorization
 * @param narrowing the install's limits on what is sent
 * @param held the ids of the Action's Stored Inputs that had a value when the attempt began
 */
public record AttemptContext(
        TeamId team,
        Digest digest,
        String action,
        String operationId,
        boolean authorized,
        Narrowing narrowing,
        List<String> held) {
    public AttemptContext {
        held = List.copyOf(held);
    }

    public static AttemptContext fromJson(JsonNode json) {
        Members members = Members.of(
                json, "team", "digest", "action", "operation_id", "authorized", "read_only", "allow_post", "held");
        return new AttemptContext(
                new TeamId(members.text("team")),
                new Digest(members.text("digest")),
                members.text("action"),
                members.text("operation_id"),
                members.bool("authorized"),
                new Narrowing(
                        Optional.empty(),
                        members.bool("read_only"),
                        members.bool("allow_post") ? List.of(members.text("action")) : List.of()),
                members.texts("held"));
    }

    public ObjectNode toJson() {
        return StrictJson.object()
                .put("team", team.value())
                .put("digest", digest.value())
                .put("action", action)
                .put("operation_id", operationId)
                .put("authorized", authorized)
                .put("read_only", narrowing.readOnly())
                .put("allow_post", narrowing.allowPost().contains(action))
                .set("held", StrictJson.strings(held));
    }

    /** The same attempt, allowed no more than {@code now} allows. */
    public AttemptContext within(Narrowing now) {
        return new AttemptContext(team, digest, action, operationId, authorized, narrowing.within(now), held);
    }
}
