package dev.postern.controller.rule;

import dev.postern.api.RuleListView;
import dev.postern.api.Views;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.team.Teams;
import dev.postern.controller.team.Token;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.Condition;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Listing and changing a Team's rules. */
@Singleton
public final class Rules {
    private final RuleStore store;
    private final Teams teams;
    private final Tokens tokens;
    private final Installs installs;

    Rules(RuleStore store, Teams teams, Tokens tokens, Installs installs) {
        this.store = store;
        this.teams = teams;
        this.tokens = tokens;
        this.installs = installs;
    }

    public RuleListView list(TeamId team) {
        return describe(team, store.current(team));
    }

    /** Rules that have ended make room for it. */
    public RuleListView add(TeamId team, AccessRule rule, Optional<String> expected) {
        RuleStore.Current after = store.change(
                team,
                expected,
                set -> new RuleSet(set.rules().stream()
                                .filter(old -> !old.hasEnded(Instant.now()))
                                .toList())
                        .plus(rule));
        return describe(team, after).withAdded(Views.of(rule));
    }

    public RuleListView replace(TeamId team, RuleSet rules, Optional<String> expected) {
        return describe(team, store.change(team, expected, old -> rules));
    }

    public RuleListView remove(TeamId team, String id) {
        return describe(team, store.change(team, Optional.empty(), set -> {
            AccessRule rule = set.byId(id)
                    .orElseThrow(() -> new ProblemException(
                            404,
                            "rule-not-found",
                            "The Team has no rule with this id. `postern rule list` shows the ids."));
            return new RuleSet(
                    set.rules().stream().filter(other -> !other.equals(rule)).toList());
        }));
    }

    /** The Actions of an install that an agent could use with some input. */
    public static List<ActionContract> usable(RuleSet rules, String agent, Install install) {
        return usable(rules, agent, install, install.actions());
    }

    public static List<ActionContract> usable(
            RuleSet rules, String agent, Install install, List<ActionContract> among) {
        Instant now = Instant.now();
        return among.stream()
                .filter(action ->
                        rules.forbidding(agent, install.policy(), action, now).isEmpty())
                .toList();
    }

    /** The rules that a caller is held to. */
    public RuleSet binding(TeamId team, Caller caller) {
        return caller.role().equals(Caller.BRAIN)
                ? store.of(team, teams.standingOf(team, caller.id()).get())
                : RuleSet.EMPTY;
    }

    /** A misspelt name makes a rule that never applies. It is still saved, since a rule may precede what it names. */
    public List<String> warnings(TeamId team, List<AccessRule> rules) {
        List<Token> agents = tokens.list(team).stream()
                .filter(token -> token.role().equals(Caller.BRAIN))
                .toList();
        List<Install> installed = installs.all(team);
        return rules.stream()
                .flatMap(rule -> doubt(rule, agents, installed).map(doubt -> rule.id() + ": " + doubt + ".").stream())
                .toList();
    }

    private RuleListView describe(TeamId team, RuleStore.Current current) {
        List<AccessRule> rules = current.set().rules();
        return RuleListView.of(
                rules.stream()
                        .map(rule -> Views.of(rule).withEnded(rule.hasEnded(Instant.now())))
                        .toList(),
                current.revision(),
                warnings(team, rules));
    }

    private static Optional<String> doubt(AccessRule rule, List<Token> agents, List<Install> installed) {
        if (rule.agent()
                .filter(name -> agents.stream().map(Token::name).noneMatch(name::equalsIgnoreCase))
                .isPresent()) {
            return Optional.of("no agent has this name; the Team has "
                    + agents.stream().map(Token::name).toList());
        }
        List<Install> named = installed.stream()
                .filter(install ->
                        rule.assistant().map(install.assistant()::equals).orElse(true))
                .toList();
        if (rule.assistant().isPresent() && named.isEmpty()) {
            return Optional.of("this Assistant is not installed");
        }
        if (rule.action()
                .filter(glob -> named.stream()
                        .flatMap(install -> install.actions().stream())
                        .map(ActionContract::id)
                        .noneMatch(glob::matches))
                .isPresent()) {
            return Optional.of("no installed Action has such an id");
        }
        Set<String> parameters =
                new TreeSet<>(rule.route().map(route -> route.path().names()).orElse(List.of()));
        parameters.add("mutation");
        named.forEach(
                install -> install.policy().routes().ifPresent(table -> parameters.addAll(table.parameterNames())));
        return Stream.concat(rule.where().stream(), rule.unless().stream())
                .map(Condition::field)
                .filter(field -> field.startsWith("path.") && !parameters.contains(field.substring("path.".length())))
                .findFirst()
                .map(field -> "no route has the parameter of " + field
                        + "; the rule's own route can name it, as in /repos/{owner}/**");
    }
}
