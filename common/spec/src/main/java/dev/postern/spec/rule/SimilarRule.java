package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.json.StrictJson;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The narrow rule behind "Allow this and similar": the same agent, Action and names, with any numbers and any prose. */
public final class SimilarRule {
    private static final int MAX_CONDITIONS = 8;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_./:@#+-]{1,100}");

    /** Fields that usually hold prose, even when it is one word. */
    private static final Set<String> PROSE =
            Set.of("body", "comment", "content", "description", "message", "subject", "text", "title");

    private SimilarRule() {}

    /** {@code request} is the one that waits, if the question is about a request. */
    public static AccessRule of(
            OperationRules.Subject subject, Optional<ProviderRequest> request, String until, Instant now) {
        ObjectNode rule = StrictJson.object()
                .put("verdict", "allow")
                .put("agent", subject.agent())
                .put("assistant", subject.policy().manifest().id())
                .put("action", subject.action().id())
                .put("until", until);
        request.ifPresent(held -> rule.put(
                "route",
                held.method() + " https://" + held.host()
                        + held.target().split("\\?", 2)[0].replace("*", "%2A").replaceAll("(?<=/)[0-9]+(?=/|$)", "*")));
        ArrayNode where = rule.putArray("where");
        subject.input().forEachEntry((name, value) -> {
            boolean isName = value.isBoolean()
                    || (value.isTextual() && NAME.matcher(value.asText()).matches() && !PROSE.contains(name));
            if (isName && NAME.matcher(name).matches() && where.size() < MAX_CONDITIONS) {
                where.add("input." + name + "=" + value.asText());
            }
        });
        return RuleReader.readNew(rule, now);
    }
}
