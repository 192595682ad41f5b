package dev.postern.e2e.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules, pauses and held requests against a provider that records what reaches it. */
@UsesSpace
class RulesTest {
    private static final String COMMENTS = "a/b/issues/1/comments";

    private final Space space;
    private final Team team;
    private final Cli cli;
    private final Path directory;

    RulesTest(Space space, @TempDir Path directory) {
        this.space = space;
        this.directory = directory;
        this.team = Forge.install(space.newTeamWithDefaults()).withAgent("bot");
        this.cli = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", team.captainToken());
        space.provider().reset();
    }

    @Test
    void counts_areExactAcrossReplicas() {
        team.rule("{'verdict':'allow','action':'comment','times':5,'per':'1h'}");
        team.rule("{'verdict':'deny','route':'GET /**','times':3,'per':'1h'}");
        try (ServiceProcess replica = space.startReplica(Service.CONTROLLER, Map.of())) {
            List<Team> both = List.of(team, team.at(replica.url()));

            assertThat(Concurrently.run(
                            16, n -> Forge.comment(both.get(n % 2), "a/b", "x").<String>path("status")))
                    .filteredOn("waiting"::equals)
                    .hasSize(11);
            Concurrently.run(16, n -> both.get(n % 2).invoke(Forge.ID, "read", Map.of("repo", "a/b")));
        }

        assertThat(space.provider().requests())
                .map(Received::method)
                .containsExactly("POST", "POST", "POST", "POST", "POST", "GET", "GET", "GET");
    }

    @Test
    void heldRequest_isSentAsApproved_andLaterWritesNeedOnlyThatApproval() {
        team.rule("{'verdict':'deny','where':['body.Do=force']}");

        Response waiting = Forge.tidy(team, COMMENTS, "a/b/issues/2/comments");
        String approved = team.captain()
                .get(team.path("/requests/" + waiting.path("request.id")))
                .path("http_request.body");

        assertThat(waiting.asString()).doesNotContain("http_request");
        assertThat(space.provider().requests()).isEmpty();
        assertThat(team.answer(waiting, true).<List<String>>path("calls.outcome"))
                .containsExactly("held", "answered", "answered");
        assertThat(space.provider().requests().get(0).body()).isEqualTo(approved);
    }

    @Test
    void callThatNeedsApproval_afterAWrite_isRefused_andADenyAddedMeanwhileWins() {
        team.rule("{'verdict':'allow','where':['path.index=1']}");
        assertThat(Forge.tidy(team, COMMENTS, "a/b/issues/2/comments").<String>path("calls[1].reason"))
                .contains("after a write has left");

        Response waiting = Forge.tidy(team, "a/b/issues/3/comments");
        team.rule("{'verdict':'deny','where':['path.index=3']}");

        assertThat(team.answer(waiting, true).<String>path("calls[1].rule"))
                .isEqualTo("No agent may use any Action when path.index is \"3\".");
        assertThat(space.provider().requests()).hasSize(1);
        assertThat(space.audit(Service.EGRESS)).contains("it is denied by rule-");
    }

    @Test
    void mcp_listsOnlyWhatTheAgentCanUse_andARefusalSaysWhatItMay() {
        team.rule("{'verdict':'deny','agent':'bot','route':'POST /api/v1/repos/*/*/pulls/**'}");

        assertThat(mcp("tools/list", Map.of())).contains("comment").doesNotContain("merge");
        assertThat(mcp("tools/call", Map.of("name", "forge_merge", "arguments", Map.of("repo", "a/b"))))
                .contains("rule-denied", "you may use: comment, read, tidy.", "repeating it will not help");
        assertThat(team.captain().get(team.path("/actions")).<List<String>>path("actions.action"))
                .contains("merge");
    }

    @Test
    void pause_stopsNewAndRunningCalls_andKeepsRequestsOpen() throws Exception {
        Team other = team.withAgent("other");
        Response waiting = Forge.comment(team, "a/b", "x");
        team.rule("{'verdict':'allow','action':'tidy'}");
        space.provider().on("/api/v1/repos/" + COMMENTS, Reply.from(request -> {
            team.captain()
                    .body(Map.of("agent", "BOT"))
                    .post(team.path("/pause"))
                    .then()
                    .statusCode(200);
            return Reply.json(201, "{}");
        }));

        assertThat(Forge.tidy(team, COMMENTS, COMMENTS).<String>path("code")).isEqualTo("agent-paused");
        assertThat(space.provider().requests()).hasSize(1);
        assertThat(team.answer(waiting, true).<String>path("code")).isEqualTo("agent-paused");
        assertThat(Forge.tidy(other).statusCode()).isEqualTo(200);
        cli.run("pause", team.id()).expect(0);
        assertThat(Forge.tidy(other).<String>path("code")).isEqualTo("agent-paused");
        cli.run("resume", team.id()).expect(0);
        assertThat(Forge.tidy(team).<String>path("code")).isEqualTo("agent-paused");
        cli.run("resume", team.id(), "--agent", "bot").expect(0);
        assertThat(team.answer(waiting, true).<String>path("status")).isEqualTo("completed");
    }

    @Test
    void name_survivesRotation_andIsUniqueAndAudited() throws Exception {
        team.rule("{'verdict':'deny','agent':'bot'}");
        Team rotated = new Team(
                team.controller(),
                team.id(),
                team.captainToken(),
                team.captain().post(team.path("/tokens/bot/rotate")).path("token"));

        String id = Forge.comment(rotated, "a/b", "x").path("operation_id");

        assertThat(team.operation(id).jsonPath().getMap(""))
                .containsEntry("agent", "bot")
                .containsEntry("disposition", "refused");
        assertThat(space.audit(Service.CONTROLLER).lines())
                .anyMatch(line -> line.contains(id) && line.contains("\"caller_name\":\"bot\""));
        assertThat(cli.run("token", "create", team.id(), "brain", "--name", "Bot")
                        .expect(1)
                        .err())
                .contains("token-name-taken");
        assertThat(cli.run("token", "list", team.id()).expect(0).out())
                .containsPattern("never +brain")
                .containsPattern("Z +bot");
    }

    @Test
    void check_explainsASample_andReplaysAProposalOnTheJournal() throws Exception {
        String id = team.answer(Forge.comment(team, "a/b", "x"), true).path("operation_id");
        team.answer(Forge.comment(team, "a/c", "x"), true);
        String rule = team.rule("{'verdict':'deny','where':['body.body=spam*']}");

        assertThat(check("--request", "POST /api/v1/repos/" + COMMENTS, "--body", "{\"body\":\"Spam!\"}"))
                .contains("deny: No agent may", rule);
        assertThat(check("--request", "POST /api/v1/repos/" + COMMENTS, "--body", "{\"body\":\"Hi\"}"))
                .contains("ask: No rule matches", "default");
        assertThat(check("--request", "DELETE /api/v1/repos/a/b"))
                .contains("deny: Refused: no route of this Action", "assistant");
        assertThat(cli.run("rule", "check", team.id(), "allow", "--where", "path.repo=b")
                        .expect(0)
                        .out())
                .contains("changed 1 of the agents' last 2")
                .containsPattern(id + ".*ask +allow");
        assertThat(cli.run("rule", "check", team.id(), "deny", "--action", "comment", "--times", "1", "--per", "1h")
                        .expect(0)
                        .out())
                .contains("changed 1 of");
        assertThat(cli.run("rule", "list", team.id()).expect(0).out()).hasLineCount(1);
    }

    @Test
    void exportAndApply_keepRulesInAFile_andABadOneChangesNothing() throws Exception {
        assertThat(cli.run("rule", "add", team.id(), "deny", "--agent", "bto", "--until", "8h")
                        .expect(0)
                        .err())
                .contains("no agent has this name");
        String exported = cli.run("rule", "export", team.id()).expect(0).out();
        Path file = Files.writeString(directory.resolve("rules.toml"), exported);
        assertThat(cli.run("rule", "apply", team.id(), file.toString())
                        .expect(0)
                        .out())
                .contains("were these already");

        Files.writeString(file, "[[rule]]\nverdict = \"allow\"\n[[rule]]\nverdict = \"deny\"\nrout = \"GET /\"\n");
        assertThat(cli.run("rule", "apply", team.id(), file.toString())
                        .expect(1)
                        .err())
                .contains("rules.toml:5", "did you mean route?");
        assertThat(cli.run("rule", "export", team.id()).out()).isEqualTo(exported);

        Files.writeString(file, exported.replace("bto", "bot"));
        assertThat(cli.run("rule", "apply", team.id(), file.toString())
                        .expect(0)
                        .out())
                .containsSubsequence("Removed", "bto", "Added", "bot");
        assertThat(Forge.tidy(team).<String>path("code")).isEqualTo("rule-denied");
        assertThat(team.brain().get(team.path("/rules")).statusCode()).isEqualTo(403);
    }

    @Test
    void allowSimilar_savesANarrowRuleThatEnds() throws Exception {
        String request = Forge.comment(team, "a/b", "One\nTwo").path("request.id");

        assertThat(cli.run("request", "answer", team.id(), request, "--similar", "--yes")
                        .expect(0)
                        .out())
                .contains(
                        "\"One\n",
                        "| Two\"",
                        "bot may use the Action comment of forge without asking when input.repo is \"a/b\", until 2");

        assertThat(Forge.comment(team, "a/b", "Three").<String>path("status")).isEqualTo("completed");
        assertThat(Forge.comment(team, "a/c", "Three").<String>path("status")).isEqualTo("waiting");
    }

    private String check(String... more) throws Exception {
        return cli.run(Stream.concat(
                                Stream.of("rule", "check", team.id(), "--agent", "bot", "--action", "comment"),
                                Stream.of(more))
                        .toArray(String[]::new))
                .expect(0)
                .out();
    }

    private String mcp(String method, Map<String, ?> params) {
        return team.brain()
                .body(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params))
                .post(team.path("/mcp"))
                .asString();
    }
}
