package dev.postern.controller.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.RuleCheckView;
import dev.postern.api.SampleCallView;
import dev.postern.api.Views;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.team.Team;
import dev.postern.controller.team.Teams;
import dev.postern.controller.team.Token;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Caller;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.Decision;
import dev.postern.spec.rule.OperationRules;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.rule.Ruling;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Explains the verdict on a sample call, with the code that decides real ones. Nothing is sent or counted. */
@Singleton
public final class RuleChecks {
    private final RuleStore store;
    private final RuleCounts counts;
    private final Teams teams;
    private final Tokens tokens;
    private final Installs installs;
    private final ProviderDirectory providers;

    RuleChecks(
            RuleStore store,
            RuleCounts counts,
            Teams teams,
            Tokens tokens,
            Installs installs,
            ProviderDirectory providers) {
        this.store = store;
        this.counts = counts;
        this.teams = teams;
        this.tokens = tokens;
        this.installs = installs;
        this.providers = providers;
    }

    public RuleCheckView check(TeamId id, SampleCallView sample) {
        Team team = teams.get(id);
        Token agent = agent(id, sample.agent());
        Install install = install(id, sample);
        ActionContract action =
                install.policy().contract().action(sample.action()).orElseThrow();
        if (team.paused() || agent.paused()) {
            return RuleCheckView.of("deny", "pause", (team.paused() ? "The Team" : agent.name()) + " is paused.");
        }
        if (!install.narrowing().shows(action)) {
            return RuleCheckView.of("deny", "install", "The install hides this Action.");
        }
        RuleSet set = store.current(id).set();
        OperationRules rules = new OperationRules(
                set,
                new OperationRules.Subject(
                        agent.name(), install.policy(), action, sample.input().orElseGet(StrictJson::object)),
                team.confirmMutating(),
                Instant.now());
        Ruling ruling = rules.beforeAttempt(false, counts.reading(id));
        if (sample.request().isEmpty() || ruling.decision() == Decision.DENY) {
            return ruling.equals(Ruling.UNRULED) && rules.asksAboutRequests()
                    ? RuleCheckView.of(
                            "allow",
                            "rules",
                            "The Action may start, and each of its requests is then judged. Give a request to see its verdict.")
                    : explain(ruling, set, action);
        }
        JsonNode frame = frame(install, sample);
        Verdict verdict = decide(install, action, install.narrowing(), frame);
        if (!(verdict instanceof Verdict.Admitted call)) {
            // What is refused even without the Captain's limits is refused by the Assistant's own declarations.
            boolean byLimits = decide(install, action, Narrowing.NONE, frame) instanceof Verdict.Admitted;
            return RuleCheckView.of("deny", byLimits ? "install" : "assistant", "Refused: " + verdict.reason() + ".");
        }
        Ruling onCall = rules.onCall(call, action.authorization().isPresent(), Optional.empty(), counts.reading(id))
                .ruling();
        return explain(onCall.decision().compareTo(ruling.decision()) >= 0 ? onCall : ruling, set, action);
    }

    private Verdict decide(Install install, ActionContract action, Narrowing limits, JsonNode frame) {
        AttemptContext context = new AttemptContext(
                install.team(), install.digest(), action.id(), "", true, limits, action.storedInputs());
        return new CallPolicy(
                        install.policy(),
                        action,
                        context,
                        providers.among(action.integrations()).await().indefinitely())
                .decide(frame);
    }

    private static RuleCheckView explain(Ruling ruling, RuleSet set, ActionContract action) {
        Optional<AccessRule> rule = ruling.rule().flatMap(set::byId);
        String otherwise = ruling.decision() == Decision.ASK
                ? "No rule matches, and the Team asks before a write."
                : action.authorization().isPresent()
                        ? "No rule matches. The Action asks for an approval by itself."
                        : "No rule matches, and the Team's default does not ask about this.";
        return RuleCheckView.of(
                        ruling.decision().wireName(),
                        rule.isPresent() ? "rules" : "default",
                        rule.map(AccessRule::sentence).orElse(otherwise))
                .withRule(rule.map(Views::of));
    }

    private Token agent(TeamId team, Optional<String> name) {
        List<Token> agents = tokens.list(team).stream()
                .filter(token -> token.role().equals(Caller.BRAIN))
                .toList();
        List<Token> named = agents.stream()
                .filter(token -> name.map(token.name()::equalsIgnoreCase).orElse(true))
                .toList();
        if (named.size() != 1) {
            throw ProblemException.badRequest("Name the agent. The Team has "
                    + agents.stream().map(Token::name).toList() + ".");
        }
        return named.get(0);
    }

    private Install install(TeamId team, SampleCallView sample) {
        List<Install> having = installs.all(team).stream()
                .filter(install -> sample.assistant()
                                .map(install.assistant()::equals)
                                .orElse(true)
                        && install.policy().contract().action(sample.action()).isPresent())
                .toList();
        if (having.size() != 1) {
            throw new ProblemException(
                    404,
                    "action-not-found",
                    having.isEmpty()
                            ? "The Team has no such Action."
                            : "Several Assistants have this Action, so name one of "
                                    + having.stream().map(Install::assistant).toList() + ".");
        }
        return having.get(0);
    }

    private static JsonNode frame(Install install, SampleCallView sample) {
        String[] parts = sample.request().orElseThrow().strip().split(" +", 2);
        List<String> hosts = install.policy().manifest().allowedHosts();
        if (parts.length != 2 || (parts[1].startsWith("/") && hosts.size() != 1)) {
            throw ProblemException.badRequest(
                    "The request must be a method and a URL. With one allowed host, a path will do, as in POST /issues.");
        }
        List<Header> headers = sample.body().stream()
                .map(body -> new Header(
                        "content-type",
                        body.strip().matches("(?s)[{\\[].*")
                                ? "application/json"
                                : "application/x-www-form-urlencoded"))
                .toList();
        return FetchFrame.of(
                parts[0].toUpperCase(Locale.ROOT),
                (parts[1].startsWith("/") ? "https://" + hosts.get(0) : "") + parts[1],
                headers,
                sample.body().orElse("").getBytes(UTF_8));
    }
}
