package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.OperationView;
import dev.postern.api.ReplayView;
import dev.postern.api.RequestView;
import dev.postern.api.RuleView;
import dev.postern.api.SampleCallView;
import dev.postern.api.Views;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.operation.Inbox;
import dev.postern.controller.rule.RuleChecks;
import dev.postern.controller.rule.RuleReplay;
import dev.postern.controller.rule.Rules;
import dev.postern.controller.team.Teams;
import dev.postern.controller.team.Token;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.Decision;
import dev.postern.spec.rule.RuleReader;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The Team's rules. A new one is shown as a sentence, with what it would have changed, before it can be saved. */
@Path("/admin/teams/{team}/rules")
public final class RulePages {
    private static final int CHANGES_SHOWN = 10;

    private final Pages pages;
    private final Rules rules;
    private final RuleChecks checks;
    private final RuleReplay replay;
    private final Inbox inbox;
    private final Tokens tokens;
    private final Installs installs;
    private final Teams teams;
    private final AdminSession adminSession;
    private final Exchange exchange;

    RulePages(
            Pages pages,
            Rules rules,
            RuleChecks checks,
            RuleReplay replay,
            Inbox inbox,
            Tokens tokens,
            Installs installs,
            Teams teams,
            AdminSession adminSession,
            Exchange exchange) {
        this.pages = pages;
        this.rules = rules;
        this.checks = checks;
        this.replay = replay;
        this.inbox = inbox;
        this.tokens = tokens;
        this.installs = installs;
        this.teams = teams;
        this.adminSession = adminSession;
        this.exchange = exchange;
    }

    /** With {@code request}, it proposes the rule that allows that request and similar ones. */
    @GET
    @Endpoint(name = "rule.list", callers = CAPTAIN)
    public Response show(@QueryParam("request") Optional<String> request) {
        return request.map(id -> proposal(inbox.similar(adminSession.team(), id, "8h"), request))
                .orElseGet(() -> page(StrictJson.object()));
    }

    @POST
    @Path("preview")
    @Endpoint(name = "rule.check", callers = CAPTAIN)
    public Response preview(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        ObjectNode rule = StrictJson.object().put("writes", form.has("writes"));
        for (String name : List.of("verdict", "agent", "assistant", "action", "route", "per", "until")) {
            form.optional(name).ifPresent(value -> rule.put(name, value));
        }
        form.optional("times")
                .ifPresent(times -> rule.put("times", times.matches("[0-9]{1,9}") ? Integer.parseInt(times) : 0));
        rule.set("where", StrictJson.strings(form.lines("where")));
        rule.set("unless", StrictJson.strings(form.lines("unless")));
        return proposal(RuleReader.readNew(rule, Instant.now()), form.optional("request"));
    }

    /** Saves exactly the rule that the page showed. */
    @POST
    @Endpoint(name = "rule.add", callers = CAPTAIN, mutates = true)
    public JsonNode add(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        AccessRule rule = RuleReader.readNew(StrictJson.parse(form.text("rule")), Instant.now());
        if (rule.decision() == Decision.ALLOW) {
            adminSession.requireRecentProof();
        }
        TeamId team = adminSession.team();
        exchange.about(team + "/" + rule.id());
        // Nothing is saved for a request that has closed meanwhile.
        Optional<RequestView> request = form.optional("request").map(id -> inbox.read(team, id));
        rules.add(team, rule, Optional.of(form.revision()));
        return request.map(open -> {
                    OperationView operation = inbox.answer(team, open.id(), BooleanNode.TRUE, Optional.empty());
                    return pages.next(
                            "/inbox?request=" + operation.request().orElse(open).id(), "rule_added");
                })
                .orElseGet(() -> pages.next("/rules", "rule_added"));
    }

    @POST
    @Path("{id}/remove")
    @Endpoint(name = "rule.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String id) {
        if (rules.list(adminSession.team()).rules().stream()
                .anyMatch(rule ->
                        rule.id().equals(Optional.of(id)) && !rule.verdict().equals("allow"))) {
            adminSession.requireRecentProof();
        }
        rules.remove(adminSession.team(), id);
        return pages.next("/rules", "rule_removed");
    }

    @POST
    @Path("check")
    @Endpoint(name = "rule.check", callers = CAPTAIN)
    public Response check(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        SampleCallView sample = new SampleCallView(
                form.optional("agent"),
                form.optional("assistant"),
                form.text("action").strip(),
                form.optional("input").map(StrictJson::parse),
                form.optional("request"),
                form.optional("body"));
        ObjectNode data = StrictJson.object()
                .set("checked", checks.check(adminSession.team(), sample).toJson());
        return page(data.set("sample", sample.toJson().put("input", form.text("input"))));
    }

    private Response proposal(AccessRule rule, Optional<String> request) {
        TeamId team = adminSession.team();
        ReplayView effect = replay.adding(team, rule);
        ObjectNode data = StrictJson.object().put("request", request.orElse(null));
        data.putObject("proposal")
                .put("sentence", rule.sentence())
                .put("json", rule.toJson().toString())
                .put("examined", effect.examined())
                .put("changed", effect.changes().size())
                .<ObjectNode>set(
                        "changes",
                        Views.toJson(
                                effect.changes().stream().limit(CHANGES_SHOWN).toList()))
                .set("warnings", StrictJson.strings(rules.warnings(team, List.of(rule))));
        RuleView view = Views.of(rule);
        return page(data.set(
                "draft",
                view.toJson()
                        .put("where", String.join("\n", Views.each(view.where())))
                        .put("unless", String.join("\n", Views.each(view.unless())))));
    }

    private Response page(ObjectNode data) {
        TeamId team = adminSession.team();
        data.put("confirm_mutating", teams.get(team).confirmMutating())
                .setAll(rules.list(team).toJson());
        data.withObjectProperty("draft");
        data.withObjectProperty("sample");
        data.set(
                "agents",
                StrictJson.strings(tokens.list(team).stream()
                        .filter(token -> token.role().equals(BRAIN))
                        .map(Token::name)
                        .toList()));
        return pages.show(
                        "rules",
                        "rules",
                        data.set(
                                "assistants",
                                StrictJson.strings(installs.all(team).stream()
                                        .map(Install::assistant)
                                        .toList())))
                .header("Content-Location", Pages.base(team) + "/rules")
                .build();
    }
}
