package dev.postern.e2e.build;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.PublishedSdk;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.LocalBuilder;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.source.Ustar;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Real wheels, from uv's default index. */
@UsesSpace
class PublishedPackagesTest {
    private static final String ESCAPE = """
            from typing import TypedDict
            from markupsafe import _speedups, escape
            from shimpz import action

            class Escaped(TypedDict):
                html: str
                module: str

            @action(description="Escape text.", effect="read_only")
            async def run(raw: str) -> Escaped:
                return {"html": str(escape(raw)), "module": _speedups.__file__}
            """;

    private final Space space;
    private final Team team;

    PublishedPackagesTest(Space space) {
        assumeTrue(
                System.getenv("POSTERN_UV") != null || "true".equals(System.getenv("CI")),
                "needs uv and Python 3.14, which ./postern test provides");
        this.space = space;
        this.team = space.newTeam();
    }

    @Test
    void compiledWheel_stagedElsewhere_isRebuiltToTheSameDigestAndRuns() throws IOException {
        SourcePackage source = SourcePackage.collect(Fixture.named("markup")
                .action("escape", ESCAPE)
                .file("pyproject.toml", "project.dependencies = ['shimpz==0.7.2', 'markupsafe>=3,<4']")
                .write());
        Artifact staged = LocalBuilder.use(
                space.home(), (builder, sandbox) -> builder.build(source).artifact());

        team.captain()
                .contentType(Submission.MEDIA_TYPE)
                .body(Submission.of(staged).bytes())
                .post(team.path("/artifacts"))
                .then()
                .log()
                .ifValidationFails()
                .body("digest", equalTo(staged.digest().value()))
                .body("dependencies[0].name", equalTo("markupsafe"));
        install("markup", staged.digest().value());
        Response response = team.invoke("markup", "escape", Map.of("raw", "<b>"));

        assertThat(response.<String>path("result.html")).as(response::asString).isEqualTo("&lt;b&gt;");
        assertThat(response.<String>path("result.module")).endsWith(".so");
    }

    @Test
    void example_onThePublishedSdk_buildsInstallsAndFetches() {
        String digest =
                PublishedSdk.build(space, team, Installation.current().root().resolve("examples/github"));
        assertThat(Ustar.read(space.internal(CONTROLLER, CONTRACT)
                        .get(team.path("/artifacts/" + digest + "/archive"))
                        .asByteArray()))
                .extracting(Ustar.Entry::path)
                .contains(Layout.SITE_PACKAGES + "/shimpz-0.7.2.dist-info/METADATA");
        install("github", digest);
        team.setSecret("github", "github-token", "token-for-the-published-sdk");
        String path = "/repos/octocat/published/issues/7";
        space.provider().on(path, Reply.json(200, """
                {"number":7,"title":"Found","state":"open","created_at":"a","updated_at":"b","html_url":"c"}"""));

        Response response =
                team.invoke("github", "get-issue", Map.of("owner", "octocat", "repo", "published", "number", 7));

        assertThat(response.<String>path("result.title")).as(response::asString).isEqualTo("Found");
        assertThat(space.provider().requests(path).get(0).header("Authorization"))
                .hasValue("Bearer token-for-the-published-sdk");
    }

    private void install(String assistant, String digest) {
        team.captain()
                .body(Map.of("digest", digest))
                .put(team.path("/assistants/" + assistant))
                .then()
                .statusCode(200);
    }
}
