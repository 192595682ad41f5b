package dev.postern.e2e.oauth;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.NotesService;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Connecting, using and ending a grant, against oidc-provider. */
class ConnectTest extends OAuthSuite {
    ConnectTest(Space space) {
        super(space);
    }

    @Test
    void token_goesOnlyToTheAdaptersRoutes_andNeverComesBack() {
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(428);
        assertThat(connect()).endsWith("/assistants/notebook?done=connected");
        String token = provider.live().get(0);
        space.provider().on("/notes/echo", Reply.json(200, '"' + token + '"'));

        assertThat(Notebook.read(team, "/notes/7").<String>path("calls[0].reason"))
                .contains("Integration custom-example");
        assertThat(Notebook.read(team, "/admin/7").<String>path("calls[0].outcome"))
                .isEqualTo("refused");
        assertThat(Notebook.read(team, "/notes/echo").asString())
                .contains("\"failed\"")
                .doesNotContain(token);
        assertThat(Notebook.read(team, token).<String>path("code")).isEqualTo("policy-fault");
        assertThat(space.provider().requests())
                .map(request -> request.header("authorization").orElseThrow())
                .containsExactly("Bearer " + token, "Bearer " + token);
    }

    @Test
    void state_fromAnotherBrowserOrCallback_isRefusedAndKept_thenWorksOnce() {
        String callback = captain.authorize(provider, Notebook.GRANT);
        Captain sameTeam = new Captain(space, team, captain.key());
        assertThat(sameTeam.get(callback).header("Location")).endsWith("cause=state-invalid");
        sameTeam.signIn();

        assertThat(sameTeam.get(callback).header("Location")).endsWith("cause=state-invalid");
        assertThat(captain.get(callback.replace("custom-example", "cloudflare")).header("Location"))
                .endsWith("cause=state-invalid");
        assertThat(Notebook.status(team)).isEqualTo("missing");
        assertThat(Concurrently.run(
                        3, n -> captain.get(callback).header("Location").replaceFirst(".*=", "")))
                .containsExactlyInAnyOrder("connected", "state-invalid", "state-invalid");
        // A code that was redeemed twice would have made the provider end the grant.
        assertThat(provider.live()).hasSize(2);
    }

    @Test
    void state_expired_isRefused() throws SQLException {
        String callback = captain.authorize(provider, Notebook.GRANT);
        space.update("update postern_credential.oauth_flows set expires_at = now() where team = '" + team.id() + "'");

        assertThat(captain.get(callback).header("Location")).endsWith("cause=state-invalid");
    }

    @Test
    void reply_withAnExtraScope_isKeptAndShown() {
        provider.fault("extra-scope");
        assertThat(captain.connect(Notebook.GRANT).<String>path("next")).contains("access_type=offline");
        assertThat(connect()).endsWith("done=connected");
        assertThat(captain.get("assistants/notebook").asString()).contains("account.write");
    }

    @Test
    void reply_withoutANeededScope_isRevoked_andTheCaptainAndTheLogAreToldWhich() {
        provider.fault("missing-scope");
        Response refused = captain.get(captain.authorize(provider, Notebook.GRANT));
        assertThat(Space.request(URI.create(space.adminOrigin()))
                        .cookies(refused.cookies())
                        .get(refused.header("Location").replace(space.adminOrigin(), ""))
                        .asString())
                .contains("did not grant notes.");
        assertThat(space.log(CREDENTIAL)).contains("did not grant notes.");
        assertThat(Notebook.status(team)).isEqualTo("missing");
        assertThat(provider.live()).isEmpty();
    }

    @Test
    void reconnect_thatFails_leavesTheWorkingGrant() {
        connect();
        String callback = captain.authorize(provider, Notebook.GRANT);
        provider.fault("503");
        assertThat(captain.get(callback).header("Location")).endsWith("cause=provider-failed");
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(200);
    }

    @Test
    void uninstall_whileTheProviderIsDown_saysThatNothingWasRevoked() {
        connect();
        provider.fault("503");
        assertThat(team.captain().delete(team.path("/assistants/notebook")).<String>path("warnings[0]"))
                .contains("custom-example", "Revoke it there");
    }

    @Test
    void manifest_withAnUnknownAdapterOrScope_isNotAdmitted() {
        assertThat(team.upload(Notebook.with("custom-other", "'notes'").write()).<String>path("code"))
                .isEqualTo("adapter-unknown");
        assertThat(team.upload(Notebook.with("custom-example", "'notes', 'admin'")
                                .write())
                        .<String>path("code"))
                .isEqualTo("scope-unknown");
        team.install(Notebook.with("github", "'repo'"));
        assertThat(captain.connect("assistant/notebook/github").<String>path("code"))
                .isEqualTo("adapter-unregistered");
    }

    @Test
    void reconnect_keepsTheOldGrantIfDenied_andRevokesItOtherwise() {
        connect();
        List<String> old = provider.live();

        provider.fault("deny");
        assertThat(connect()).endsWith("cause=consent-denied");
        assertThat(provider.live()).isEqualTo(old);
        provider.fault("");
        connect();

        assertThat(provider.live()).hasSize(2).doesNotContainAnyElementsOf(old);
    }

    @Test
    void upgrade_withOtherScopes_needsANewConnection() {
        connect();
        team.install(Notebook.with("custom-example", "'notes'"));

        assertThat(Notebook.status(team)).isEqualTo("reauthorization-required");
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(428);
    }

    @Test
    void disconnect_whileTheProviderIsDown_endsUseAndKeepsTheTokensForAnotherTry() {
        connect();
        provider.fault("503");

        assertThat(captain.post("grants/" + Notebook.GRANT + "/disconnect", Map.of())
                        .<String>path("next"))
                .endsWith("not_revoked");
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(428);
        provider.fault("");
        assertThat(team.captain()
                        .delete(team.path("/assistants/notebook/integrations/custom-example"))
                        .<String>path("status"))
                .isEqualTo("missing");
        assertThat(provider.live()).isEmpty();
    }

    @Test
    void uninstall_revokes_andTeamDeletionLeavesNoRowEvenIfTheProviderIsDown() throws SQLException {
        connect();
        team.captain().delete(team.path("/assistants/notebook")).then().statusCode(200);
        assertThat(provider.live()).isEmpty();

        team.install(Notebook.usual());
        connect();
        captain.authorize(provider, Notebook.GRANT);
        provider.fault("503");
        space.operator().delete(team.path("")).then().statusCode(200);

        assertThat(space.everyRow().lines()).doesNotContain(team.id());
        assertThat(space.audit(CREDENTIAL)).contains("deleted, but not revoked");
    }

    @Test
    void grant_withItsExpiryEdited_doesNotOpen_andCanBeForgotten() throws SQLException {
        connect();
        space.update("update postern_credential.oauth_grants set expires_at = null where team = '" + team.id() + "'");

        assertThat(Notebook.read(team, "/notes/7").statusCode()).isGreaterThanOrEqualTo(500);
        assertThat(space.provider().requests()).isEmpty();
        assertThat(captain.post("grants/" + Notebook.GRANT + "/disconnect", Map.of("force", "yes"))
                        .<String>path("next"))
                .endsWith("forgotten");
    }

    @Test
    void mcpCall_waitsInTheInboxUntilConnectedAndAllowed() {
        String text = team.brain()
                .accept("application/json, text/event-stream")
                .header("MCP-Protocol-Version", "2025-06-18")
                .body(Map.of(
                        "jsonrpc",
                        "2.0",
                        "id",
                        1,
                        "method",
                        "tools/call",
                        "params",
                        Map.of("name", "notebook_read", "arguments", Map.of("path", "/notes/7"))))
                .post(team.path("/mcp"))
                .asString();
        assertThat(text).contains("must first connect custom-example");
        String answer = "inbox/" + team.captain().get(team.path("/requests")).path("requests[0].id") + "/answer";

        assertThat(captain.get("inbox").asString()).contains("grants/" + Notebook.GRANT + "/connect");
        assertThat(captain.post(answer, Map.of()).statusCode()).isEqualTo(428);
        connect();
        assertThat(captain.post(answer, Map.of()).<String>path("status")).isEqualTo("completed");
    }

    @Test
    void serviceProfile_isConnected_andItsTokenGoesToThatServiceAlone(@TempDir Path directory) throws IOException {
        try (NotesService notes = NotesService.start(directory);
                ServiceProcess replica = space.startReplica(CONTROLLER, notes.listing())) {
            Captain browser = captain.at(space, replica.url());
            notes.behave("oauth dropbox notes");
            assertThat(browser.connect("service/notes/login").<String>path("code"))
                    .isEqualTo("adapter-unknown");
            notes.behave("oauth cloudflare zone.read account.write");
            assertThat(browser.connect("service/notes/login").<String>path("code"))
                    .isEqualTo("scope-unknown");

            notes.behave("oauth cloudflare zone.read");
            assertThat(browser.get(browser.authorize(provider, "service/notes/login"))
                            .header("Location"))
                    .endsWith("/credentials/notes?done=connected");
            assertThat(browser.get("credentials/notes").asString()).contains("Connected");
        }
        assertThat(open(provider.serviceToken(), "service/notes/login").<String>path("access_token"))
                .isEqualTo(provider.live().get(0));
        assertThat(List.of(
                        open(space.token(CONTROLLER), "service/notes/login"),
                        open(space.token(EGRESS), "service/notes/login"),
                        open(provider.serviceToken(), "service/other/login"),
                        open(provider.serviceToken(), "assistant/notes/cloudflare")))
                .allMatch(refused -> refused.statusCode() == 403);
    }

    private Response open(String bearer, String grant) {
        return Space.request(space.url(CREDENTIAL), bearer)
                .body(Map.of("api_host", "api.cloudflare.com", "scopes", List.of("zone.read")))
                .post(team.path("/grants/" + grant + "/open"));
    }

    @Test
    void grantThatAnUpgradeDrops_isListed_andCanBeRevoked() {
        connect();
        team.install(Messenger.withoutKey("notebook"));
        String integrations = team.path("/assistants/notebook/integrations");

        assertThat(team.captain().get(integrations).<List<String>>path("unused_integrations.id"))
                .containsExactly("custom-example");
        assertThat(captain.get("assistants/notebook").asString()).contains("Disconnect custom-example");
        team.captain().delete(integrations + "/custom-example").then().statusCode(200);

        assertThat(team.captain().get(integrations).<List<?>>path("unused_integrations"))
                .isEmpty();
        assertThat(provider.live()).isEmpty();
    }
}
