package dev.postern.spec.rule;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Keeps the counts of the rules that have a quota, for one operation. An operation is never counted against itself. */
public interface RuleCounter {
    /**
     * In one atomic step, finds which of {@code rules} are used up, and adds a use to each rule that {@code charge} returns
     * for them. Returns the ids of those that were used up.
     */
    Set<String> count(List<AccessRule> rules, Function<Set<String>, List<AccessRule>> charge);
}
