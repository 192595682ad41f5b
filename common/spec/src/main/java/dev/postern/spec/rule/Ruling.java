package dev.postern.spec.rule;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a Team's rules say of an operation or of one call.
 *
 * @param rule the id of the rule that decided; absent if an approval or the Team's default did
 */
public record Ruling(Decision decision, Optional<String> rule) {
    public static final Ruling UNRULED = new Ruling(Decision.ALLOW, Optional.empty());

    /** {@code deny} beats {@code ask}, and {@code ask} beats {@code allow}. With no rule, {@code askByDefault} decides. */
    static Ruling strictest(Stream<AccessRule> matching, boolean askByDefault) {
        return matching.max(Comparator.comparing(AccessRule::decision))
                .map(rule -> new Ruling(rule.decision(), Optional.of(rule.id())))
                .orElse(askByDefault ? new Ruling(Decision.ASK, Optional.empty()) : UNRULED);
    }
}
