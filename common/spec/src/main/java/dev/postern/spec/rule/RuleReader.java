package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Glob;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.text.Times;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads one rule from JSON. The command line, the API, the Admin and a rules file all come through here. */
public final class RuleReader {
    static final List<String> MEMBERS = List.of(
            "verdict", "agent", "assistant", "action", "writes", "route", "where", "unless", "times", "per", "until");

    private static final int MAX_TIMES = 100_000;

    private final JsonNode json;
    private final Map<String, String> faults = new LinkedHashMap<>();

    RuleReader(JsonNode json) {
        this.json = json;
    }

    /** Throws an {@link InvalidValueException} for the first fault. What a listed rule has beside its terms is ignored. */
    public static AccessRule read(JsonNode json) {
        Members.of(
                json,
                Stream.concat(MEMBERS.stream(), Stream.of("id", "sentence", "ended"))
                        .toArray(String[]::new));
        AccessRule rule = trusting(json);
        return rule.withId(
                "rule-" + Digest.of(StrictJson.write(rule.toJson())).hex().substring(0, 12));
    }

    /** The same for a new rule, whose {@code until} may be a duration from now, and must be in the future. */
    public static AccessRule readNew(JsonNode json, Instant now) {
        String until = json.path("until").asText();
        JsonNode absolute = json instanceof ObjectNode object && Times.isDuration(until)
                ? object.deepCopy().put("until", now.plus(Times.duration(until)).toString())
                : json;
        AccessRule rule = read(absolute);
        if (rule.hasEnded(now)) {
            throw new InvalidValueException("the rule's until must be in the future, such as 8h or 2099-01-31");
        }
        return rule;
    }

    /** Keeps the id that the JSON has. */
    static AccessRule trusting(JsonNode json) {
        RuleReader reader = new RuleReader(json);
        AccessRule rule = reader.rule();
        reader.faults.forEach((member, fault) -> {
            throw new InvalidValueException("the rule's " + member + " " + fault);
        });
        return rule;
    }

    /** What is wrong, by member. */
    Map<String, String> faults() {
        rule();
        return faults;
    }

    private AccessRule rule() {
        Optional<Decision> decision = Stream.of(Decision.values())
                .filter(each ->
                        each.wireName().equalsIgnoreCase(json.path("verdict").asText()))
                .findFirst();
        require(decision.isPresent(), "verdict", "must be allow, ask or deny");
        require(!json.hasNonNull("writes") || json.path("writes").isBoolean(), "writes", "must be true or false");
        return new AccessRule(
                json.path("id").asText(),
                decision.orElse(Decision.DENY),
                text("agent", name -> checked(name, Grammar.NAME)),
                text("assistant", id -> checked(id, Grammar.ID)),
                text(
                        "action",
                        glob -> new Glob(
                                checked(
                                        glob.toLowerCase(Locale.ROOT),
                                        value -> value.matches("[a-z0-9*-]{1,128}")
                                                ? Optional.empty()
                                                : Optional.of(
                                                        "must be an Action's id, in which * stands for any text, such as list-*")))),
                json.path("writes").booleanValue(),
                text("route", RuleRoute::parse),
                conditions("where"),
                conditions("unless"),
                quota(),
                text("until", Times::instant));
    }

    private Optional<AccessRule.Quota> quota() {
        JsonNode times = json.path("times");
        if (!json.hasNonNull("times") && !json.hasNonNull("per")) {
            return Optional.empty();
        }
        require(
                times.isIntegralNumber()
                        && times.canConvertToInt()
                        && times.intValue() >= 1
                        && times.intValue() <= MAX_TIMES,
                "times",
                "must be a whole number from 1 to " + MAX_TIMES + ", and goes with per");
        require(json.hasNonNull("per"), "per", "must be given with times, such as 1h");
        return text("per", Times::duration).map(per -> new AccessRule.Quota(times.intValue(), per));
    }

    private List<Condition> conditions(String member) {
        JsonNode given = json.path(member);
        List<JsonNode> texts =
                given.isArray() ? given.valueStream().toList() : json.hasNonNull(member) ? List.of(given) : List.of();
        return attempt(
                        member,
                        () -> Condition.parse(
                                texts.stream().map(JsonNode::asText).toList()))
                .orElse(List.of());
    }

    private <T> Optional<T> text(String member, Function<String, T> parse) {
        require(!json.hasNonNull(member) || json.path(member).isTextual(), member, "must be text");
        return Optional.ofNullable(json.path(member).textValue())
                .flatMap(text -> attempt(member, () -> parse.apply(text.strip())));
    }

    private <T> Optional<T> attempt(String member, Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (InvalidValueException e) {
            faults.putIfAbsent(member, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private void require(boolean holds, String member, String fault) {
        if (!holds) {
            faults.putIfAbsent(member, fault);
        }
    }

    private static String checked(String value, Rule grammar) {
        grammar.fault(value).ifPresent(fault -> {
            throw new InvalidValueException(fault);
        });
        return value;
    }
}
