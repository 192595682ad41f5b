package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All the rules of one Team. Their order changes no verdict. */
public record RuleSet(List<AccessRule> rules) {
    public static final RuleSet EMPTY = new RuleSet(List.of());
    public static final int MAX_RULES = 500;
    public static final int MAX_BYTES = 262_144;

    public RuleSet {
        rules = rules.stream().distinct().toList();
    }

    /** Throws an {@link InvalidValueException} for a set that is too large. */
    public static RuleSet of(List<AccessRule> rules) {
        RuleSet set = new RuleSet(rules);
        if (set.rules.size() > MAX_RULES || StrictJson.write(set.toJson()).length > MAX_BYTES) {
            throw new InvalidValueException(
                    "a Team may have " + MAX_RULES + " rules, of " + MAX_BYTES + " bytes in all");
        }
        return set;
    }

    public static RuleSet fromJson(List<JsonNode> rules) {
        return of(rules.stream().map(RuleReader::read).toList());
    }

    public ArrayNode toJson() {
        return StrictJson.array().addAll(rules.stream().map(AccessRule::toJson).toList());
    }

    public RuleSet plus(AccessRule rule) {
        return of(Stream.concat(rules.stream(), Stream.of(rule)).toList());
    }

    public Optional<AccessRule> byId(String id) {
        return rules.stream().filter(rule -> rule.id().equals(id)).findFirst();
    }

    /** The rule, if any, that keeps an agent from ever using an Action, whatever its input. */
    public Optional<AccessRule> forbidding(String agent, Policy policy, ActionContract action, Instant now) {
        boolean mutating = action.needsToWrite();
        List<AccessRule> denials = rules.stream()
                .filter(rule -> rule.decision() == Decision.DENY
                        && rule.where().isEmpty()
                        && rule.unless().isEmpty()
                        && rule.quota().isEmpty()
                        && (mutating || !rule.writes())
                        && rule.isFor(agent, policy.manifest().id(), action.id(), now))
                .toList();
        // An Action that writes is of no use without its writes.
        List<Optional<AccessRule>> byRoute = policy.routesOf(action.id()).orElse(List.of()).stream()
                .filter(route -> !mutating || !route.reads())
                .map(route -> denials.stream()
                        .filter(rule ->
                                rule.route().filter(own -> own.covers(route)).isPresent())
                        .findFirst())
                .toList();
        return denials.stream()
                .filter(rule -> rule.route().isEmpty())
                .findFirst()
                .or(() -> byRoute.isEmpty() || byRoute.contains(Optional.<AccessRule>empty())
                        ? Optional.empty()
                        : byRoute.get(0));
    }
}
