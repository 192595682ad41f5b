package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.Base64;
import java.util.OptionalInt;

/**
 * The end of one provider call.
 *
 * @param reply exactly what the Action gets
 * @param reason for the operation's record, never for the Action; it names rules and positions, never a target's text
 */
public record CallReport(ObjectNode reply, CallOutcome outcome, String reason) {
    /** A call that gave the Action no provider response. */
    public static CallReport error(CallOutcome outcome, String reason) {
        if (outcome == CallOutcome.ANSWERED) {
            throw new IllegalArgumentException("an answered call has a response");
        }
        return new CallReport(StrictJson.object().put("error", outcome.wireName()), outcome, reason);
    }

    public static CallReport fromJson(JsonNode json) {
        Members members = Members.of(json, "reply", "outcome", "reason");
        CallOutcome outcome = CallOutcome.named(members.text("outcome"))
                .orElseThrow(() -> new MalformedJsonException("\"outcome\" is not the outcome of a call"));
        return new CallReport(members.object("reply"), outcome, members.text("reason"));
    }

    /** The provider's HTTP status, if the call was answered. */
    public OptionalInt status() {
        JsonNode status = reply.path("status");
        return status.isInt() ? OptionalInt.of(status.intValue()) : OptionalInt.empty();
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object();
        json.set("reply", reply);
        return json.put("outcome", outcome.wireName()).put("reason", reason);
    }

    /** The body of an answer. */
    public byte[] body() {
        return reply.get("body") instanceof BinaryNode bytes
                ? bytes.binaryValue()
                : Base64.getDecoder().decode(reply.path("body").asText());
    }
}
