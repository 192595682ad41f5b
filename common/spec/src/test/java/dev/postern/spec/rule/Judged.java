package dev.postern.spec.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Notes;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Pins;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One Action that writes, with routes of its own, put to rules as a Space would. */
final class Judged {
    static final Policy POLICY = Policy.admit(
            Notes.MANIFEST.getBytes(UTF_8),
            StrictJson.write(Notes.contract(Notes.action().put("effect", "mutating"))),
            Optional.of("""
                    [actions.count-notes]
                    routes = ["GET /repos/{owner}/{repo}", "POST /repos/{owner}/{repo}/{kind}", "DELETE /repos/{owner}/{repo}/{path+}"]
                    """.getBytes(UTF_8)));
    static final ActionContract ACTION = POLICY.contract().actions().get(0);
    static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    static final RuleCounter UNUSED = (rules, charge) -> Set.of();

    private Judged() {}

    /** Rules as JSON objects with single quotes, separated by commas. */
    static RuleSet rules(String json) {
        return RuleSet.fromJson(Notes.json("[" + json + "]").valueStream().toList());
    }

    static OperationRules operation(RuleSet rules, JsonNode input, boolean confirmMutating) {
        return new OperationRules(
                rules, new OperationRules.Subject("bot", POLICY, ACTION, input), confirmMutating, NOW);
    }

    /** A body that starts with a brace is labelled as JSON, one with = as a form, and any other not at all. */
    static JsonNode frame(String request, String body) {
        String[] parts = request.split(" ", 2);
        List<Header> headers = body.startsWith("{")
                ? List.of(new Header("Content-Type", "application/json"))
                : body.contains("=")
                        ? List.of(new Header("Content-Type", "application/x-www-form-urlencoded"))
                        : List.of();
        return FetchFrame.of(
                parts[0],
                "https://api.example.com" + parts[1],
                headers,
                body.replace('\'', '"').getBytes(UTF_8));
    }

    /** What egress-svc makes of a call, from the context as it travels. */
    static Verdict enforce(JsonNode frame, Pins pins, AgentRules rules) {
        AttemptContext context = new AttemptContext(
                new TeamId("team"),
                Digest.of(new byte[0]),
                ACTION.id(),
                "operation",
                false,
                new Narrowing(Optional.empty(), false, List.of(), pins),
                List.of("notes-key"),
                rules);
        return new CallPolicy(POLICY, ACTION, AttemptContext.fromJson(context.toJson())).decide(frame);
    }

    /** The decision on a call. It also requires that egress-svc sends the call only if that is {@code allow}. */
    static Decision decide(OperationRules rules, JsonNode frame, Pins pins) {
        if (!(enforce(frame, pins, AgentRules.NONE) instanceof Verdict.Admitted call)) {
            return Decision.DENY;
        }
        OperationRules.CallRuling ruled = rules.onCall(call, false, Optional.empty(), UNUSED);
        assertThat(enforce(frame, pins, ruled.rules()) instanceof Verdict.Admitted)
                .isEqualTo(ruled.ruling().decision() == Decision.ALLOW);
        return ruled.ruling().decision();
    }
}
