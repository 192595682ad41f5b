package dev.postern.e2e.admin;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.admission.Narrowing;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A page that another Captain has overtaken changes nothing, and says why. */
@UsesSpace
class StalePageTest {
    private final Space space;
    private final Team team;
    private final Captain captain;

    StalePageTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        this.captain = Captain.enrolled(space, team);
    }

    @Test
    void credential_rotatedOrRemovedMeanwhile_isExplained() {
        Map<String, Object> form = new HashMap<>(
                Map.of("profile", "s3-access-key", "label", "Backups", "key", "k".repeat(16), "generation", "1"));
        Map<String, String> key = space.s3().newKey();
        key.forEach((field, value) -> form.put("value." + field, value));
        form.put("field", List.copyOf(key.keySet()));
        captain.post("credentials/postern-credential/sets", form).then().statusCode(200);
        String set = "credentials/postern-credential/sets/"
                + team.captain()
                        .get("/v1/capsules/" + team.id() + "/drivers/postern-credential")
                        .path("credentials[0].id");
        captain.post(set + "/rotate", form).then().statusCode(200);

        for (String verb : List.of("/rotate", "/remove")) {
            assertThat(captain.post(set + verb, form).<String>path("detail"))
                    .contains("you saw generation 1, and it is now at 2", "Nothing was changed");
        }
        captain.post(set + "/remove", Map.of("generation", "2")).then().statusCode(200);
        assertThat(captain.post(set + "/rotate", form).<String>path("detail"))
                .contains("was removed after you opened the page");
    }

    @Test
    void secretAndInstall_changedMeanwhile_areLeftAlone() {
        String first = team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "theirs");
        String seen = captain.revision("assistants/desk", "/desk-key");
        assertThat(captain.post(
                                "assistants/desk/stored-inputs/desk-key",
                                Map.of("generation", "0", "value", "mine", "revision", seen))
                        .<String>path("detail"))
                .contains("after you opened the page");
        team.install(Fixture.resource("desk").file("lib/more.py", ""));

        Map<String, String> stale =
                Map.of("revision", seen, "generation", "1", "value", "mine", "only", "weigh", "shown", "{}");
        for (String form : List.of(
                "reviews/" + first + "/install",
                "reviews/rollback/desk",
                "assistants/desk/uninstall",
                "assistants/desk/resume",
                "assistants/desk/stored-inputs/desk-key")) {
            assertThat(captain.post(form, stale).<String>path("code")).as(form).isEqualTo("install-changed");
        }
        captain.post(
                        "reviews/" + first + "/install",
                        Map.of(
                                "revision",
                                captain.revision("reviews/" + first, "/install"),
                                "only",
                                "weigh",
                                "shown",
                                "{}"))
                .then()
                .statusCode(200);
        assertThat(team.brain().get(team.path("/actions")).<List<String>>path("actions.action"))
                .containsExactly("weigh");
    }

    @Test
    void token_rotatedMeanwhile_isNotRotatedAgain() {
        String id = team.captain()
                .body(Map.of("role", "brain"))
                .post(team.path("/tokens"))
                .path("id");
        String seen = captain.revision("agents", id + "/rotate");
        String current =
                team.captain().post(team.path("/tokens/" + id + "/rotate")).path("token");

        assertThat(captain.post("agents/tokens/" + id + "/rotate", Map.of("revision", seen))
                        .<String>path("code"))
                .isEqualTo("token-changed");
        Space.request(team.controller(), current)
                .get(team.path("/actions"))
                .then()
                .statusCode(200);
    }

    @Test
    void cookieAlone_widensNothing_butCanNarrow() throws SQLException {
        team.install(Fixture.resource("desk"), new Narrowing(Optional.empty(), true, List.of()));
        String digest = team.install(Fixture.resource("desk").file("lib/more.py", ""), Narrowing.NONE);
        String token = team.captain().get(team.path("/tokens")).path("tokens.find { it.role == 'brain' }.id");
        space.update("update postern_controller.sessions set proved_at = now() - interval '6 minutes' where team = '"
                + team.id() + "'");

        captain.post(
                        "settings",
                        Map.of(
                                "locale",
                                "en",
                                "confirm_mutating",
                                "on",
                                "revision",
                                captain.revision("settings", "/settings")))
                .then()
                .statusCode(200);
        captain.post("reviews/rollback/desk", Map.of("revision", captain.revision("assistants/desk", "/uninstall")))
                .then()
                .statusCode(200);
        String install = captain.revision("assistants/desk", "/uninstall");
        Map<String, Map<String, String>> widenings = Map.of(
                "agents/tokens",
                Map.of("role", "captain"),
                "agents/tokens/" + token + "/rotate",
                Map.of("revision", captain.revision("agents", token + "/rotate")),
                "settings",
                Map.of("locale", "en", "revision", captain.revision("settings", "/settings")),
                "settings/password",
                Map.of("password", "correct horse battery"),
                "settings/totp",
                Map.of(),
                "reviews/" + digest + "/install",
                Map.of("revision", install, "only", "write-note", "shown", "{}"),
                "assistants/desk/resume",
                Map.of("revision", install),
                "assistants/desk/stored-inputs/desk-key",
                Map.of("revision", install, "value", "the-key-of-a-thief"),
                "credentials/postern-credential/sets",
                Map.of());
        widenings.forEach((path, form) -> assertThat(captain.post(path, form).<String>path("code"))
                .as(path)
                .isEqualTo("passkey-required"));

        assertThat(captain.post("proof", Map.of("passkey", captain.prove("/admin/sign-in/challenge")))
                        .statusCode())
                .isEqualTo(403);
        captain.post("proof", Map.of("passkey", captain.prove("proof/challenge")))
                .then()
                .statusCode(200);
        captain.post("agents/tokens", Map.of("role", "captain")).then().statusCode(200);
    }

    @Test
    void snapshot_isReviewed_andAnotherFileIsRefusedByName() {
        String digest = team.install(Fixture.resource("desk"));
        byte[] snapshot = space.internal(CONTROLLER, CONTRACT)
                .get(team.path("/artifacts/" + digest + "/archive"))
                .asByteArray();

        assertThat(upload(snapshot).header("Content-Location")).endsWith(digest);
        assertThat(upload(Arrays.copyOf(snapshot, 2_000)).<String>path("code")).isEqualTo("snapshot-invalid");
    }

    private Response upload(byte[] file) {
        return captain.request()
                .header("Origin", space.adminOrigin())
                .contentType("application/octet-stream")
                .body(file)
                .post("/admin/teams/" + team.id() + "/reviews/from/snapshot");
    }
}
