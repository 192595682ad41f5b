package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Glob;
import dev.postern.spec.text.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One of a Team's rules about what its agents may do. Wherever a call could be read in two ways, the stricter holds.
 *
 * @param id the same for every rule that says the same
 * @param quota an {@code allow} holds until it is used up, and an {@code ask} or {@code deny} from then on
 */
public record AccessRule(
        String id,
        Decision decision,
        Optional<String> agent,
        Optional<String> assistant,
        Optional<Glob> action,
        boolean writes,
        Optional<RuleRoute> route,
        List<Condition> where,
        List<Condition> unless,
        Optional<Quota> quota,
        Optional<Instant> until) {
    /** So many uses within any stretch of time of this length. */
    public record Quota(int times, Duration per) {}

    public AccessRule {
        where = List.copyOf(where);
        unless = List.copyOf(unless);
    }

    public boolean hasEnded(Instant now) {
        return until.filter(end -> !now.isBefore(end)).isPresent();
    }

    /** Whether only a request can show if it applies. */
    public boolean isAboutRequests() {
        return route.isPresent()
                || !where.stream().allMatch(Condition::isOnInput)
                || !unless.stream().allMatch(Condition::isOnInput);
    }

    /** Whether its quota counts operations. Otherwise it counts provider calls. */
    public boolean countsOperations() {
        return !writes && !isAboutRequests();
    }

    public String sentence() {
        return RuleSentence.of(this);
    }

    /** Without its id. {@link RuleReader} reads it back. */
    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object().put("verdict", decision.wireName());
        agent.ifPresent(name -> json.put("agent", name));
        assistant.ifPresent(name -> json.put("assistant", name));
        action.ifPresent(glob -> json.put("action", glob.text()));
        if (writes) {
            json.put("writes", true);
        }
        route.ifPresent(own -> json.put("route", own.text()));
        Condition.texts(where).forEach(text -> json.withArrayProperty("where").add(text));
        Condition.texts(unless).forEach(text -> json.withArrayProperty("unless").add(text));
        quota.ifPresent(count -> json.put("times", count.times()).put("per", Times.text(count.per())));
        until.ifPresent(end -> json.put("until", end.toString()));
        return json;
    }

    AccessRule withId(String other) {
        return new AccessRule(other, decision, agent, assistant, action, writes, route, where, unless, quota, until);
    }

    boolean isFor(String agentName, String assistantId, String actionId, Instant now) {
        return agent.map(agentName::equalsIgnoreCase).orElse(true)
                && assistant.map(assistantId::equals).orElse(true)
                && action.map(glob -> glob.matches(actionId)).orElse(true)
                && !hasEnded(now);
    }

    /** What is left to ask of the requests of an operation with this input, or empty if the input rules it out. */
    Optional<AccessRule> given(JsonNode input) {
        Function<Condition, FieldValue> values =
                each -> FieldValue.in(input, each.field().substring("input.".length()));
        List<Condition> unlessInput = onInput(unless, true);
        List<Condition> unlessLeft = onInput(unless, false);
        boolean excepted = isExcepted(unlessInput, values);
        if (!holds(onInput(where, true), values) || (excepted && (isLenient() || unlessLeft.isEmpty()))) {
            return Optional.empty();
        }
        // An ask or a deny is lifted only if all of its exceptions hold.
        boolean liftable = isLenient() || excepted || unlessInput.isEmpty();
        return Optional.of(new AccessRule(
                id,
                decision,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                writes,
                route,
                onInput(where, false),
                liftable ? unlessLeft : List.of(),
                Optional.empty(),
                Optional.empty()));
    }

    /** For a rule that {@link #given} has returned. */
    boolean matches(RequestFields fields) {
        if (writes && fields.call().effect() != Effect.MUTATING) {
            return false;
        }
        List<Map<String, String>> parameters =
                route.map(own -> own.matches(fields, !isLenient())).orElse(List.of());
        Function<Condition, FieldValue> values = each -> fields.get(each.field(), parameters);
        return (route.isEmpty() || !parameters.isEmpty()) && holds(where, values) && !isExcepted(unless, values);
    }

    boolean isLenient() {
        return decision == Decision.ALLOW;
    }

    private boolean holds(List<Condition> conditions, Function<Condition, FieldValue> values) {
        return conditions.stream()
                .allMatch(each -> isLenient() ? each.certainly(values.apply(each)) : each.possibly(values.apply(each)));
    }

    private boolean isExcepted(List<Condition> conditions, Function<Condition, FieldValue> values) {
        return isLenient()
                ? conditions.stream()
                        .anyMatch(each -> values.apply(each).missing() || each.possibly(values.apply(each)))
                : !conditions.isEmpty() && conditions.stream().allMatch(each -> each.certainly(values.apply(each)));
    }

    private static List<Condition> onInput(List<Condition> conditions, boolean wanted) {
        return conditions.stream().filter(each -> each.isOnInput() == wanted).toList();
    }
}
