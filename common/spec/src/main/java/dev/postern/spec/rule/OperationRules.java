package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.PathTemplate;
import dev.postern.spec.value.Digest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A Team's rules as they bear on one operation of one agent. */
public final class OperationRules {
    /** Who calls what, with which input. */
    public record Subject(String agent, Policy policy, ActionContract action, JsonNode input) {}

    /** The ruling on a call, and the rules with which egress-svc arrives at the same. */
    public record CallRuling(Ruling ruling, AgentRules rules) {}

    /** A rule, and what is left of it for the requests to decide. */
    private record Applicable(AccessRule whole, AccessRule rest) {
        boolean isInForce(Set<String> usedUp) {
            return whole.quota().isEmpty() || whole.isLenient() != usedUp.contains(whole.id());
        }
    }

    private final ActionContract action;
    private final Optional<List<ActionRoute>> routes;
    private final Optional<AccessRule> forbidding;
    private final List<Applicable> applicable = new ArrayList<>();
    private final boolean asksByDefault;

    public OperationRules(RuleSet all, Subject subject, boolean confirmMutating, Instant now) {
        this.action = subject.action();
        this.routes = subject.policy().routesOf(action.id());
        this.forbidding = all.forbidding(subject.agent(), subject.policy(), action, now);
        this.asksByDefault = confirmMutating
                && action.effect() == Effect.MUTATING
                && action.authorization().isEmpty();
        for (AccessRule rule : all.rules()) {
            if (rule.isFor(subject.agent(), subject.policy().manifest().id(), action.id(), now)
                    && reachesARoute(rule, (own, route) -> true)) {
                rule.given(subject.input()).ifPresent(rest -> applicable.add(new Applicable(rule, rest)));
            }
        }
    }

    /** Whether any question waits until the Action makes the request, so that the approver sees it. */
    public boolean asksAboutRequests() {
        // An imported Action is one request, so there is always one to show. A local server's tool may well only read.
        return action.is(ApiOperation.Kind.API)
                || action.is(ApiOperation.Kind.LOCAL_TOOL)
                || applicable.stream()
                        .map(Applicable::rest)
                        .anyMatch(rule -> rule.isAboutRequests() && reachesARoute(rule, PathTemplate::mayOverlap));
    }

    /** Whether the operation may start, must be approved first, or is refused. */
    public Ruling beforeAttempt(boolean approved, RuleCounter counter) {
        if (forbidding.isPresent()) {
            return new Ruling(Decision.DENY, forbidding.map(AccessRule::id));
        }
        List<Applicable> matching = applicable.stream()
                .filter(rule -> !rule.rest().isAboutRequests() && (!rule.rest().writes() || action.needsToWrite()))
                .toList();
        // An Action that asks for an Authorization makes no call before a person has given it.
        boolean asksNow = !approved && action.authorization().isEmpty() && !asksAboutRequests();
        Function<Set<String>, Ruling> ruling = usedUp -> Ruling.strictest(
                inForce(matching, usedUp).filter(rule -> asksNow || rule.decision() == Decision.DENY),
                asksNow && asksByDefault);
        return ruling.apply(count(matching, AccessRule::countsOperations, ruling, counter));
    }

    /** Rules on a call that every other layer has admitted. */
    public CallRuling onCall(
            Verdict.Admitted call, boolean approved, Optional<Digest> approvedRequest, RuleCounter counter) {
        RequestFields fields = new RequestFields(call);
        List<Applicable> matching =
                applicable.stream().filter(rule -> rule.rest().matches(fields)).toList();
        AgentRules approvals = new AgentRules(List.of(), asksByDefault, approved, approvedRequest);
        Function<Set<String>, Ruling> ruling = usedUp -> approvals.among(inForce(matching, usedUp), call);
        Set<String> usedUp = count(matching, rule -> true, ruling, counter);
        return new CallRuling(
                ruling.apply(usedUp),
                new AgentRules(inForce(applicable, usedUp).toList(), asksByDefault, approved, approvedRequest));
    }

    /** Only what is admitted is counted. */
    private static Set<String> count(
            List<Applicable> matching,
            Predicate<AccessRule> charged,
            Function<Set<String>, Ruling> ruling,
            RuleCounter counter) {
        List<AccessRule> counted = matching.stream()
                .map(Applicable::whole)
                .filter(rule -> rule.quota().isPresent())
                .toList();
        return counted.isEmpty()
                ? Set.of()
                : counter.count(
                        counted,
                        usedUp -> ruling.apply(usedUp).decision() == Decision.ALLOW
                                ? counted.stream()
                                        .filter(rule -> charged.test(rule) && !usedUp.contains(rule.id()))
                                        .toList()
                                : List.of());
    }

    private static Stream<AccessRule> inForce(List<Applicable> rules, Set<String> usedUp) {
        return rules.stream().filter(rule -> rule.isInForce(usedUp)).map(Applicable::rest);
    }

    /** True unless both the rule and the Action have routes, and those cannot meet. */
    private boolean reachesARoute(AccessRule rule, BiPredicate<PathTemplate, PathTemplate> paths) {
        return rule.route().isEmpty()
                || routes.map(all -> all.stream()
                                .anyMatch(route -> rule.route().get().reaches(route.method(), route.host(), true)
                                        && paths.test(rule.route().get().path(), route.path())))
                        .orElse(true);
    }
}
