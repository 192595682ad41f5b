package dev.postern.controller.rule;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.RuleListView;
import dev.postern.api.SampleCallView;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.json.Members;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.RuleReader;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.Optional;

/** What a Team's agents may do unasked, must ask about, and may not do. */
@Path("/v1/teams/{team}/rules")
public final class RuleResource {
    /** Room for a full set as it is listed, with its sentences. */
    private static final int MAX_SET_BYTES = 4 * RuleSet.MAX_BYTES;

    private final Teams teams;
    private final Rules rules;
    private final RuleChecks checks;
    private final RuleReplay replay;
    private final Exchange exchange;

    RuleResource(Teams teams, Rules rules, RuleChecks checks, RuleReplay replay, Exchange exchange) {
        this.teams = teams;
        this.rules = rules;
        this.checks = checks;
        this.replay = replay;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(
            name = "rule.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return rules.list(teams.existing(team)).toJson();
    }

    @POST
    @Endpoint(
            name = "rule.add",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode add(String team, JsonBody body) {
        AccessRule rule = RuleReader.readNew(body.json(), Instant.now());
        exchange.about(team + "/" + rule.id());
        return rules.add(new TeamId(team), rule, Optional.empty()).toJson();
    }

    @PUT
    @Endpoint(
            name = "rule.replace",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode replace(String team, @MaxBytes(MAX_SET_BYTES) JsonBody body) {
        Members request = body.members("rules", "expected_revision");
        RuleListView after = rules.replace(
                new TeamId(team), RuleSet.fromJson(request.array("rules")), request.optionalText("expected_revision"));
        exchange.about(team + "/" + after.revision());
        return after.toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "rule.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String id) {
        return rules.remove(new TeamId(team), id).toJson();
    }

    @POST
    @Path("check")
    @Endpoint(
            name = "rule.check",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode check(String team, JsonBody body) {
        Members sample = body.members("agent", "assistant", "action", "input", "request", "body");
        return checks.check(
                        new TeamId(team),
                        new SampleCallView(
                                sample.optionalText("agent"),
                                sample.optionalText("assistant"),
                                sample.text("action"),
                                sample.has("input") ? Optional.of(sample.object("input")) : Optional.empty(),
                                sample.optionalText("request"),
                                sample.optionalText("body")))
                .toJson();
    }

    @POST
    @Path("replay")
    @Endpoint(
            name = "rule.check",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode replay(String team, @MaxBytes(MAX_SET_BYTES) JsonBody body) {
        return body.json().has("add")
                ? replay.adding(
                                new TeamId(team),
                                RuleReader.readNew(body.members("add").object("add"), Instant.now()))
                        .toJson()
                : replay.replacing(
                                new TeamId(team),
                                RuleSet.fromJson(body.members("rules").array("rules")))
                        .toJson();
    }
}
