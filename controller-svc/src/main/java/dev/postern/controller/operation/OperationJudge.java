package dev.postern.controller.operation;

import static java.util.stream.Collectors.joining;

import dev.postern.controller.journal.Operation;
import dev.postern.controller.rule.RuleCounts;
import dev.postern.controller.rule.RuleStore;
import dev.postern.controller.rule.Rules;
import dev.postern.controller.team.CallerStanding;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.Decision;
import dev.postern.spec.rule.OperationRules;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.rule.Ruling;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Puts an operation to its Team's rules before each attempt. */
@Singleton
final class OperationJudge {
    private static final int MAX_NAMED = 20;

    /**
     * @param refusal present if a rule denies the operation
     * @param unconfirmed whether it may run only because the Team does not ask before writes
     */
    record Judgement(Optional<ProblemException> refusal, boolean waits, boolean unconfirmed, Optional<String> rule) {}

    private final RuleStore rules;
    private final RuleCounts counts;

    OperationJudge(RuleStore rules, RuleCounts counts) {
        this.rules = rules;
        this.counts = counts;
    }

    /** An operation that may go ahead is counted against the rules that it matches, once however often it is asked about. */
    Judgement judge(Step step, CallerStanding standing, boolean approved) {
        Operation operation = step.operation();
        if (!operation.isAgents()) {
            return new Judgement(Optional.empty(), false, false, Optional.empty());
        }
        RuleSet set = rules.of(operation.team(), standing);
        OperationRules own = new OperationRules(set, step.subject(), standing.confirmMutating(), Instant.now());
        Ruling ruling = own.beforeAttempt(approved, counts.of(operation.team(), operation.id(), 0));
        Optional<String> sentence = ruling.rule().flatMap(set::byId).map(AccessRule::sentence);
        return new Judgement(
                sentence.filter(words -> ruling.decision() == Decision.DENY).map(words -> refusal(words, set, step)),
                ruling.decision() == Decision.ASK,
                ruling.equals(Ruling.UNRULED)
                        && !own.asksAboutRequests()
                        && step.action().effect() == Effect.MUTATING
                        && step.action().authorization().isEmpty(),
                sentence);
    }

    private static ProblemException refusal(String sentence, RuleSet set, Step step) {
        List<String> usable = Rules.usable(set, step.operation().agent(), step.install()).stream()
                .map(ActionContract::id)
                .toList();
        return new ProblemException(
                403,
                "rule-denied",
                "A rule of the Team refuses this call: " + sentence + " Of this Assistant you may use: "
                        + (usable.isEmpty()
                                ? "nothing"
                                : usable.stream().limit(MAX_NAMED).collect(joining(", ")))
                        + (usable.size() > MAX_NAMED ? ", and more." : "."));
    }
}
