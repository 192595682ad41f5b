package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.List;

/** What may be done with an Action's terminal frame, given the values held for its attempt. */
public sealed interface Screening {
    ObjectNode toJson();

    /** The keys of the credentials whose values the frame held. */
    default List<String> found() {
        return List.of();
    }

    private static ObjectNode withFound(ObjectNode json, List<String> found) {
        return found.isEmpty() ? json : json.set("found", StrictJson.strings(found));
    }

    static Screening fromJson(JsonNode json) {
        Members members = Members.of(json, "verdict", "failure", "reason", "found");
        List<String> found = members.has("found") ? members.texts("found") : List.of();
        return switch (members.text("verdict")) {
            case "clean" -> members.has("failure") ? new Redacted(members.object("failure"), found) : new Clean();
            case "refused" -> new Refused(members.text("reason"), found);
            default -> throw new MalformedJsonException("\"verdict\" must be clean or refused");
        };
    }

    /** Not a failure frame, and free of held values. Its shape is still the controller's to check. */
    record Clean() implements Screening {
        @Override
        public ObjectNode toJson() {
            return StrictJson.object().put("verdict", "clean");
        }
    }

    /** A well-formed failure frame. Only {@code failure}, its seven members after redaction, may be passed on. */
    record Redacted(ObjectNode failure, List<String> found) implements Screening {
        @Override
        public ObjectNode toJson() {
            return withFound(StrictJson.object().put("verdict", "clean").set("failure", failure), found);
        }
    }

    /** A policy fault: nothing of the frame may be passed on. */
    record Refused(String reason, List<String> found) implements Screening {
        @Override
        public ObjectNode toJson() {
            return withFound(StrictJson.object().put("verdict", "refused").put("reason", reason), found);
        }
    }
}
