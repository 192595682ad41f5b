package dev.postern.e2e.admin;

import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Captain's work from the first link on, in Chromium and by keyboard. Each page is inspected empty and in use. */
@UsesSpace
class JourneyTest {
    private static final Path EXAMPLES = Installation.current().root().resolve("examples");
    private static final String SECRET = "ghp_" + Secret.randomToken().reveal();
    private static final Map<String, String> ISSUE =
            Map.of("owner", "acme", "repo", "rocket", "title", "Paint the fins red", "body", "Red ones go faster.");

    private final Space space;
    private Team team;
    private Tab tab;

    JourneyTest(Space space) {
        this.space = space;
    }

    @Test
    void captain_doesEverythingInTheBrowser(@TempDir Path directory) throws IOException {
        space.provider().reset();
        space.oauth().reset();
        S3Server s3 = space.s3();
        JsonPath created = space.operator()
                .body(Map.of("team", space.newTeamId()))
                .post("/v1/teams")
                .jsonPath();
        team = new Team(
                space.url(CONTROLLER),
                created.getString("team"),
                created.getString("captain_token"),
                created.getString("brain_token"));
        try (Tab opened = new Tab(space)) {
            tab = opened;
            enrolAndSignIn(created.getString("enrolment_url"));
            installAndSetTheSecret();
            approveAWrite();
            resolveAnUncertainOne();
            rotateAnR2Key(s3);
            connectAnIntegration();
            reviewAnUpgrade(directory);
            connectAnAgent();

            assertThat(tab.storage()).matches("\\[\\{},\\{},\\[],\\[],\"\"]postern-[0-9]+=[0-9a-f]{64}");
        }
        assertThat(space.allLogs())
                .doesNotContain(SECRET, created.getString("enrolment_url").replaceFirst(".*#", ""))
                .doesNotContain(space.oauth().secrets());
    }

    private void enrolAndSignIn(String link) {
        tab.page.navigate(link);
        tab.inspect("enrol");
        tab.enrol(link);
        tab.press("Sign out");
        tab.sees("Sign in with a passkey");
        tab.open(team, "activity");
        tab.inspect("sign-in");
        tab.press("Sign in with a passkey");
        tab.sees("No operations yet");
        tab.inspect("activity-empty");
        tab.open(team, "inbox");
        tab.sees("Nothing waits for you");
        tab.inspect("inbox-empty");
    }

    private void installAndSetTheSecret() {
        tab.press("Install your first Assistant");
        tab.sees("No Assistants yet");
        tab.inspect("assistants-empty");
        review(EXAMPLES.resolve("github"));
        assertThat(tab.page.getByLabel("create-issue").first().textContent())
                .containsSubsequence(
                        "Stored Input github-token", "api.github.com", "POST /repos/{owner}/{repo}/issues");
        assertThat(tab.page.getByLabel("get-issue").first().innerText()).doesNotContain("POST");
        tab.inspect("review");
        tab.press("Install");
        tab.sees("Missing");
        tab.page.getByLabel("Value of github-token").fill(SECRET + " ");
        tab.press("Store");
        tab.sees("The secret is stored.");
        assertThat(tab.page.content())
                .doesNotContain(SECRET)
                .contains("https://github.com/settings/personal-access-tokens/new");
        tab.inspect("assistant");
    }

    private void approveAWrite() {
        space.provider()
                .on(
                        "/repos/acme/rocket/issues",
                        Reply.json(201, "{\"number\":7,\"html_url\":\"https://github.com/acme/rocket/issues/7\"}"));
        tab.open(team, "inbox");
        Response waiting = team.invoke("github", "create-issue", ISSUE);
        tab.sees("\"Paint the fins red\"");
        tab.inspect("inbox");
        assertThat(space.provider().requests()).isEmpty();
        // The link that the agent is given leads to the same request.
        tab.page.navigate(waiting.path("url"));
        tab.press("Allow");
        tab.sees("The Action completed.");

        assertThat(space.provider().requests())
                .singleElement()
                .satisfies(
                        request -> assertThat(request.header("authorization")).hasValue("Bearer " + SECRET));
        tab.press("Details");
        tab.sees("admitted by route POST /repos/{owner}/{repo}/issues");
        assertThat(tab.text()).containsPattern("answered 201\\s+[0-9]+ ms");
    }

    private void resolveAnUncertainOne() {
        space.provider().on("/repos/acme/rocket/issues", Reply.hangUp());
        String id =
                team.answer(team.invoke("github", "create-issue", ISSUE), true).path("operation_id");
        team.answer(team.invoke("github", "create-issue", ISSUE), false);
        tab.open(team, "activity");
        assertThat(tab.page.locator(".chart rect").count()).isEqualTo(3);
        tab.inspect("activity");
        tab.press("Look and resolve");
        tab.page.waitForURL("**status=uncertain");
        tab.page.locator(".rows > li a").press("Enter");
        tab.sees("Did the write happen?");
        tab.inspect("operation");
        tab.press("It did not happen");
        tab.sees("Resolved.");

        assertThat(team.operation(id).<String>path("status")).isEqualTo("no_effect");
        assertThat(team.operation(id).<String>path("resolved_by")).startsWith("passkey-");
    }

    private void rotateAnR2Key(S3Server s3) {
        Map<String, String> second = s3.newKey();
        tab.open(team, "credentials");
        tab.inspect("credentials");
        tab.press("Postern credentials");
        tab.sees("No key of your own yet");
        tab.inspect("service-empty");
        tab.page.getByLabel("Label").fill("Backups");
        fill(s3.newKey());
        tab.press("Check and add");
        tab.sees("Generation 1");
        tab.press("Rotate");
        fill(second);
        tab.page.locator("[name='value.secret_access_key']").first().fill("0".repeat(64));
        tab.press("Check and replace");
        tab.sees("The provider refused the credential.");
        tab.inspect("service");
        // All else that was typed is still there.
        tab.page.locator("[name='value.secret_access_key']").first().fill(second.get("secret_access_key"));
        tab.press("Check and replace");
        tab.sees("Generation 2");
        tab.press("Verify");
        tab.sees("The provider accepts this credential.");

        assertThat(s3.signedWith(second.get("access_key_id"))).hasSize(3);
        tab.press("Remove");
        tab.sees("No key of your own yet");
    }

    private void connectAnIntegration() {
        space.provider()
                .on(
                        "/client/v4/zones",
                        Reply.json(200, "{\"success\":true,\"result\":[],\"result_info\":{\"total_pages\":0}}"));
        tab.open(team, "assistants");
        review(EXAMPLES.resolve("cloudflare"));
        tab.inspect("review-integration");
        tab.press("Install");
        tab.sees("Not connected");
        tab.press("Connect");
        tab.page.waitForURL(space.oauth().url() + "/**");
        tab.press("Authorize");
        tab.sees("Connected. If a request");

        assertThat(tab.page.url()).endsWith("/assistants/cloudflare");
        assertThat(team.invoke("cloudflare", "list-zones", Map.of("page", 1)).<String>path("status"))
                .isEqualTo("completed");
        assertThat(space.provider().requests("/client/v4/zones").get(0).header("authorization"))
                .hasValue("Bearer " + space.oauth().live().get(0));
        tab.inspect("assistant-integration");
        tab.open(team, "assistants");
        tab.inspect("assistants");
    }

    private void reviewAnUpgrade(Path directory) throws IOException {
        Fixture wider = Fixture.copyOf(EXAMPLES.resolve("github"));
        wider.file("shimpz.toml", wider.manifest().replace("0.1.0", "0.2.0"))
                .file(
                        "postern.toml",
                        Files.readString(EXAMPLES.resolve("github/postern.toml"))
                                .replace("[\"POST", "[\"DELETE /repos/{owner}/{repo}\", \"POST"))
                .file(".env", "LEFT_AT_HOME=1")
                .write(directory);
        tab.page.onRequest(
                request -> assertThat(String.valueOf(request.postData())).doesNotContain("\".env\""));
        review(directory);

        assertThat(tab.text()).contains("1 change widens");
        assertThat(tab.page.locator(".reach .new").allTextContents())
                .singleElement()
                .asString()
                .contains("DELETE /repos/{owner}/{repo}");
        tab.inspect("review-upgrade");
        tab.press("Upgrade");
        tab.sees("Installed.");
        tab.press("Review the previous version");
        tab.sees("loses route DELETE");
        tab.inspect("review-rollback");
        tab.press("Roll back");
        tab.sees("The previous version is back.");
    }

    private void connectAnAgent() {
        tab.open(team, "agents");
        tab.press("Create a Brain token");
        tab.sees("It is not shown again.");
        JsonNode server =
                StrictJson.parse(tab.page.locator("#configuration").innerText()).at("/mcpServers/postern");
        String token = server.at("/headers/Authorization").asText().substring("Bearer ".length());
        tab.inspect("agents");

        assertThat(server.path("url").asText()).isEqualTo(team.controller() + team.path("/mcp"));
        assertThat(Space.request(team.controller(), token)
                        .get(team.path("/actions"))
                        .statusCode())
                .isEqualTo(200);
        tab.page.reload();
        assertThat(tab.page.content()).doesNotContain(token);
        tab.open(team, "settings");
        tab.press("Add a passkey");
        tab.sees("Enrol the new passkey");
        tab.inspect("settings");
        tab.open(team, "activity/none");
        tab.inspect("problem");
        tab.page.navigate(space.adminOrigin() + "/admin/oauth/cloudflare/callback?state=none");
        tab.sees("begun in another browser");
        tab.inspect("not-connected");
    }

    private void review(Path project) {
        tab.page.getByLabel("Project folder").setInputFiles(project);
        tab.press("Review the folder");
        tab.sees("What each Action can reach");
    }

    private void fill(Map<String, String> key) {
        key.forEach((field, value) ->
                tab.page.locator("[name='value." + field + "']").first().fill(value));
    }
}
