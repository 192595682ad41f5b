package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.MalformedJsonException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Screens an Action's terminal frame: a failure is redacted, and any other frame must be free of held values. */
public final class FrameScreen {
    private static final int MAX_DEPTH = 32;

    private FrameScreen() {}

    public static Screening screen(JsonNode frame, HeldValues held) {
        if ("failure".equals(frame.path("type").textValue())) {
            try {
                return new Screening.Redacted(
                        FailureFrame.parse(frame).redact(new Redactor(held)).toJson(), held.keysWhere(secrets -> {
                            SecretSearch search = Redactor.searchFor(secrets, List.of());
                            return holds(frame, text -> search.occursIn(SecretSearch.fold(text)));
                        }));
            } catch (MalformedJsonException e) {
                return new Screening.Refused("the failure frame is malformed: " + e.getMessage(), List.of());
            }
        }
        List<String> secrets = held.secrets();
        if (secrets.isEmpty()) {
            return new Screening.Clean();
        }
        if (JsonMeasure.depth(frame) > MAX_DEPTH) {
            return new Screening.Refused("the frame nests deeper than " + MAX_DEPTH, List.of());
        }
        return holds(frame, secrets)
                ? new Screening.Refused("the frame contains a held secret", held.keysWhere(own -> holds(frame, own)))
                : new Screening.Clean();
    }

    private static boolean holds(JsonNode frame, List<String> secrets) {
        SecretSearch search = new SecretSearch(secrets);
        return holds(frame, text -> search.occursIn(text.toCharArray()));
    }

    private static boolean holds(JsonNode node, Predicate<String> found) {
        if (node.isTextual()) {
            return found.test(node.textValue());
        }
        return node.properties().stream().map(Map.Entry::getKey).anyMatch(found)
                || node.valueStream().anyMatch(child -> holds(child, found));
    }
}
