package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.util.List;

/**
 * What the controller vouches for about one attempt. Hosts and routes are not part of it: egress-svc reads those from
 * the artifact that {@code digest} names.
 *
 * @param authorized whether the transcript holds the Action's Authorization
 * @param readOnly whether the install sends only GET and HEAD, with or without a credential
 * @param allowPost whether the Captain let this read_only Action POST
 * @param held the ids of the Action's Stored Inputs that had a value when the attempt began
 */
public record Grant(
        TeamId team,
        Digest digest,
        String action,
        String operationId,
        boolean authorized,
        boolean readOnly,
        boolean allowPost,
        List<String> held) {
    public Grant {
        held = List.copyOf(held);
    }

    public static Grant fromJson(JsonNode json) {
        Members members = Members.of(
                json, "team", "digest", "action", "operation_id", "authorized", "read_only", "allow_post", "held");
        return new Grant(
                new TeamId(members.text("team")),
                new Digest(members.text("digest")),
                members.text("action"),
                members.text("operation_id"),
                members.bool("authorized"),
                members.bool("read_only"),
                members.bool("allow_post"),
                members.texts("held"));
    }

    public ObjectNode toJson() {
        return StrictJson.object()
                .put("team", team.value())
                .put("digest", digest.value())
                .put("action", action)
                .put("operation_id", operationId)
                .put("authorized", authorized)
                .put("read_only", readOnly)
                .put("allow_post", allowPost)
                .set("held", StrictJson.strings(held));
    }

    /** The same grant, allowing no more than {@code narrowing} does. */
    public Grant within(Narrowing narrowing) {
        return new Grant(
                team,
                digest,
                action,
                operationId,
                authorized,
                readOnly || narrowing.readOnly(),
                allowPost && narrowing.allowPost().contains(action),
                held);
    }
}
