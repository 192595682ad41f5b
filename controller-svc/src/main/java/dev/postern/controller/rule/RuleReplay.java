package dev.postern.controller.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.postern.api.CallView;
import dev.postern.api.HttpRequestView;
import dev.postern.api.ReplayChangeView;
import dev.postern.api.ReplayView;
import dev.postern.api.Views;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationFilter;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.team.Teams;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.Decision;
import dev.postern.spec.rule.OperationRules;
import dev.postern.spec.rule.RuleCounter;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Judges a Team's recent operations under its rules and under others, and reports where the two differ. */
@Singleton
public final class RuleReplay {
    private static final int PAGES = 10;
    private static final int PAGE = 50;

    private final RuleStore rules;
    private final OperationStore journal;
    private final Teams teams;
    private final Installs installs;

    RuleReplay(RuleStore rules, OperationStore journal, Teams teams, Installs installs) {
        this.rules = rules;
        this.journal = journal;
        this.teams = teams;
        this.installs = installs;
    }

    public ReplayView adding(TeamId team, AccessRule rule) {
        return replacing(team, rules.current(team).set().plus(rule)).withProposed(Views.of(rule));
    }

    /** Operations are judged newest first, under the installed version of their Assistant. */
    public ReplayView replacing(TeamId team, RuleSet proposed) {
        boolean confirmMutating = teams.get(team).confirmMutating();
        Judge before = new Judge(rules.current(team).set(), confirmMutating);
        Judge after = new Judge(proposed, confirmMutating);
        Map<String, Install> installed =
                installs.all(team).stream().collect(toMap(Install::assistant, install -> install));
        Selection all = new Selection(team, Optional.empty(), OperationFilter.parse(Map.of(), Instant.now()));
        List<ReplayChangeView> changes = new ArrayList<>();
        long examined = 0;
        Optional<Operation> last = Optional.empty();
        for (int page = 0; page < PAGES; page++) {
            for (Operation operation : journal.page(all, last, PAGE)) {
                last = Optional.of(operation);
                Install install = installed.get(operation.assistant());
                if (operation.isAgents()
                        && install != null
                        && install.action(operation.action()).isPresent()) {
                    examined++;
                    Decision was = before.decide(operation, install.policy());
                    Decision would = after.decide(operation, install.policy());
                    if (was != would) {
                        changes.add(new ReplayChangeView(
                                operation.id().toString(),
                                Views.time(operation.createdAt()),
                                operation.agent(),
                                operation.assistant(),
                                operation.action(),
                                was.wireName(),
                                would.wireName()));
                    }
                }
            }
        }
        return ReplayView.of(examined, changes);
    }

    /** Keeps counts of its own. They run backwards in time, so they give how many operations a quota stops, but not which. */
    private static final class Judge {
        private final RuleSet set;
        private final boolean confirmMutating;
        private final Map<String, Map<String, Instant>> uses = new HashMap<>();

        Judge(RuleSet set, boolean confirmMutating) {
            this.set = set;
            this.confirmMutating = confirmMutating;
        }

        /** The strictest decision on the operation and on any of its calls. */
        Decision decide(Operation operation, Policy policy) {
            ActionContract action = policy.contract().action(operation.action()).orElseThrow();
            OperationRules judged = new OperationRules(
                    set,
                    new OperationRules.Subject(
                            operation.agent(),
                            policy,
                            action,
                            operation.record().input().orElseGet(StrictJson::object)),
                    confirmMutating,
                    Instant.now());
            List<Decision> decisions = new ArrayList<>(
                    List.of(judged.beforeAttempt(false, counter(operation, 0)).decision()));
            for (CallView call : operation.sent()) {
                if (call.url().isPresent() && !Collections.max(decisions).equals(Decision.DENY)) {
                    decisions.add(judged.onCall(
                                    admitted(call, policy, action),
                                    action.authorization().isPresent(),
                                    Optional.empty(),
                                    counter(operation, decisions.size()))
                            .ruling()
                            .decision());
                }
            }
            return Collections.max(decisions);
        }

        private RuleCounter counter(Operation operation, int call) {
            return (counted, charge) -> {
                Set<String> usedUp = counted.stream()
                        .filter(rule -> usesOf(rule).entrySet().stream()
                                        .filter(use -> !use.getKey().equals(operation.id() + "/0")
                                                && use.getValue()
                                                        .isBefore(operation
                                                                .createdAt()
                                                                .plus(rule.quota()
                                                                        .orElseThrow()
                                                                        .per())))
                                        .count()
                                >= rule.quota().orElseThrow().times())
                        .map(AccessRule::id)
                        .collect(toSet());
                charge.apply(usedUp)
                        .forEach(rule -> usesOf(rule)
                                .put(
                                        operation.id() + "/" + (rule.countsOperations() ? 0 : call),
                                        operation.createdAt()));
                return usedUp;
            };
        }

        private Map<String, Instant> usesOf(AccessRule rule) {
            return uses.computeIfAbsent(rule.id(), id -> new HashMap<>());
        }

        private static Verdict.Admitted admitted(CallView call, Policy policy, ActionContract action) {
            List<Header> headers = call.request().map(HttpRequestView::headers).orElse(List.of()).stream()
                    .map(line -> line.split(": ", 2))
                    .map(parts -> new Header(parts[0], parts[1]))
                    .toList();
            ProviderRequest request = FetchFrame.parse(FetchFrame.of(
                    call.method().orElseThrow(),
                    call.url().orElseThrow(),
                    headers,
                    call.request().flatMap(HttpRequestView::body).orElse("").getBytes(UTF_8)));
            return new Verdict.Admitted(
                    request,
                    action.effect() == Effect.READ_ONLY && call.request().isEmpty()
                            ? Effect.READ_ONLY
                            : Verdict.Admitted.of(request).effect(),
                    List.of(),
                    policy.routes()
                            .map(table ->
                                    table.matches(action.id(), request.method(), request.host(), request.target()))
                            .orElse(List.of()),
                    "");
        }
    }
}
