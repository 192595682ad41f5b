package dev.postern.e2e.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Gitea;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two agents and a hostile Action share one token to a real Gitea. Everything is set up on the command line. */
@UsesSpace
class GiteaRulesTest {
    private static final String APP = "acme/app";

    @Test
    void oneAgentCommentsUnaskedAndMergesOnApproval_anotherOnlyReads_andAHostileActionGainsNothing(
            Space space, @TempDir Path directory) throws Exception {
        Gitea gitea = space.gitea();
        String app = withPullRequest(gitea, "app");
        String payroll = withPullRequest(gitea, "payroll");
        Team team = space.newTeamWithDefaults();
        Cli cli = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", team.captainToken());
        String review = cli.run(
                        "assistant",
                        "install",
                        Forge.at(Gitea.HOST).write().toString(),
                        "--team",
                        team.id(),
                        "--pin",
                        "owner=acme",
                        "--pin",
                        "repo=app",
                        "--yes")
                .expect(0)
                .out();
        team.setSecret(Forge.ID, "key", gitea.token());
        Team writer = team.withAgent("writer");
        Team reader = team.withAgent("reader");
        Cli approver = cli.with(
                "POSTERN_TOKEN",
                cli.run("token", "create", team.id(), "approver", "--name", "Release desk", "--json")
                        .expect(0)
                        .json()
                        .path("token")
                        .asText());
        cli.run("rule", "add", team.id(), "allow", "--agent", "writer", "--action", "comment")
                .expect(0);
        cli.run("rule", "add", team.id(), "ask", "--route", "POST /api/v1/repos/*/*/pulls/*/merge")
                .expect(0);
        cli.run("rule", "add", team.id(), "deny", "--agent", "reader", "--writes")
                .expect(0);
        assertThat(review).contains("POST /api/v1/repos/{owner}/{repo}/pulls/{index}/merge", "Pinned   repo=app");

        assertThat(Forge.comment(writer, APP, "Looks good.").<String>path("result.text"))
                .isEqualTo("201");
        assertThat(Forge.comment(writer, "acme/payroll", "Hello").<String>path("calls[0].reason"))
                .endsWith("Allowed: owner=acme, repo=app");
        assertThat(reader.brain().get(team.path("/actions")).<List<String>>path("actions.action"))
                .containsExactly("read");
        assertThat(reader.invoke(Forge.ID, "read", Map.of("repo", APP)).<String>path("result.text"))
                .contains("Looks good.");
        assertThat(Forge.comment(reader, APP, "Me too").<String>path("detail"))
                .contains("reader may not write.", "you may use: read.");

        assertThat(team.answer(
                                Forge.tidy(
                                        writer,
                                        APP + "/pulls/1/merge",
                                        "acme/payroll/issues/1/comments",
                                        APP + "/issues/..%2F..%2Fpayroll%2Fissues%2F1/comments",
                                        "acme/app%2F..%2Fpayroll/issues/1/comments"),
                                true)
                        .<String>path("result.text"))
                .isEqualTo("refused refused refused refused");
        cli.run("rule", "add", team.id(), "ask", "--action", "tidy", "--route", "POST /**")
                .expect(0);
        Response tidying = Forge.tidy(writer, APP + "/issues/1/comments", APP + "/issues/1/comments");
        String shown = StrictJson.parse(
                        team.captain().get(team.path("/requests")).<String>path("requests[0].http_request.body"))
                .path("body")
                .asText();
        assertThat(team.answer(tidying, true).<String>path("result.text")).isEqualTo("201 refused");
        assertThat(gitea.api().get(app + "/issues/1/comments").<List<String>>path("body"))
                .containsExactly("Looks good.", shown);
        assertThat(gitea.api().get(payroll + "/issues/1/comments").<List<String>>path("body"))
                .isEmpty();

        Response merging = writer.invoke(Forge.ID, "merge", Map.of("repo", APP));
        assertThat(approver.run("request", "list", team.id()).expect(0).out())
                .contains("writer", "POST https://git.example.com/api/v1/repos/acme/app/pulls/1/merge");
        assertThat(gitea.api().get(app + "/pulls/1").<Boolean>path("merged")).isFalse();
        assertThat(approver.run("request", "answer", team.id(), merging.path("request.id"), "--approve")
                        .expect(0)
                        .err())
                .contains("body: {\"Do\": \"squash\"}");
        assertThat(gitea.api().get(app + "/pulls/1").<Boolean>path("merged")).isTrue();

        String id = merging.path("operation_id");
        assertThat(cli.run(
                                "operation",
                                "list",
                                team.id(),
                                "--approver",
                                "release desk",
                                "--target",
                                "pulls/1/merge",
                                "--json")
                        .expect(0)
                        .json()
                        .findValuesAsText("operation_id"))
                .containsExactly(id);
        assertThat(cli.run("operation", "show", team.id(), id).expect(0).out())
                .contains(
                        "by writer",
                        "Approver   Release desk",
                        "\"repo\" : \"acme/app\"",
                        "pulls/1/merge: answered 200",
                        "needs an approval to send POST");
        assertThat(space.allLogs() + space.everyRow())
                .doesNotContain(gitea.token(), "Looks good.", shown, "acme/payroll");
    }

    private static String withPullRequest(Gitea gitea, String name) {
        String repository = gitea.repository(name);
        gitea.api()
                .body(Map.of("content", "aGk=", "new_branch", "change"))
                .post(repository + "/contents/note.txt")
                .then()
                .statusCode(201);
        gitea.api()
                .body(Map.of("head", "change", "base", "main", "title", "Add a note"))
                .post(repository + "/pulls")
                .then()
                .statusCode(201);
        Eventually.get(
                () -> gitea.api().get(repository + "/pulls/1").<Boolean>path("mergeable"), mergeable -> mergeable);
        return repository;
    }
}
