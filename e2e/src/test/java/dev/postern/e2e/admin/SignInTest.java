package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.specification.RequestSpecification;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Who gets into the Admin, and who does not. */
@UsesSpace
class SignInTest {
    private final Space space;
    private final Team team;

    SignInTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
    }

    static Stream<Arguments> lies() {
        return Stream.of(
                lie("BadOrigin", key -> key.origin = "http://localhost:1"),
                lie("BadRpId", key -> key.rpId = "example.com"),
                lie("UserNotVerified", key -> key.flags = Authenticator.PRESENT),
                lie("UserNotPresent", key -> key.flags = Authenticator.VERIFIED),
                lie("MaliciousCounterValue", key -> key.counter--),
                lie("BadSignature", key -> key.keys = new Authenticator("", "EC").keys));
    }

    @ParameterizedTest
    @MethodSource("lies")
    void signIn_oneThingWrong_isRefused(String check, Consumer<Authenticator> lie) {
        Captain other = new Captain(space, team, Captain.enrolled(space, team).key());
        assertThat(new Captain(space, team, other.key()).signIn().statusCode()).isEqualTo(200);

        lie.accept(other.key());

        assertThat(other.signIn().<String>path("detail")).contains(check);
        assertThat(other.get("inbox").statusCode()).isEqualTo(303);
    }

    @Test
    void signIn_challenge_worksOnce() {
        Captain captain = Captain.enrolled(space, team);
        String challenge = captain.post("/admin/sign-in/challenge", Map.of()).path("challenge");

        assertThat(captain.post(
                                "/admin/sign-in",
                                Map.of("passkey", captain.key().get(challenge)))
                        .header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax");
        assertThat(captain.post(
                                "/admin/sign-in",
                                Map.of("passkey", captain.key().get(challenge)))
                        .<String>path("code"))
                .isEqualTo("passkey-rejected");
        assertThat(captain.post("/admin/sign-in", Map.of("passkey", Map.of())).<String>path("code"))
                .isEqualTo("passkey-rejected");
    }

    @ParameterizedTest
    @CsvSource({
        "/admin/teams/%s/agents, /agents",
        "//example.com/admin/teams/%s/agents, /inbox",
        "/admin/teams/%s/../../../v1, /inbox"
    })
    void signIn_next_leadsOnlyIntoTheTeam(String next, String landing) {
        Captain captain = Captain.enrolled(space, team);

        assertThat(captain.post(
                                "/admin/sign-in",
                                Map.of(
                                        "passkey",
                                        captain.prove("/admin/sign-in/challenge"),
                                        "next",
                                        next.formatted(team.id())))
                        .<String>path("next"))
                .isEqualTo("/admin/teams/" + team.id() + landing);
    }

    @Test
    void link_racedByMany_enrolsOne_andIsKeptOnlyAsAHash() throws SQLException {
        String link = space.invite(team);
        assertThat(space.everyRow()).doesNotContain(link.replaceFirst(".*#", ""));

        assertThat(Concurrently.run(4, n -> newCaptain(team, "EC").enrol(link).statusCode()))
                .containsExactlyInAnyOrder(200, 403, 403, 403);
        assertThat(team.captain().get(team.path("/passkeys")).<List<?>>path("passkeys"))
                .hasSize(1);
    }

    @Test
    void linkAndSession_onceExpired_openNothing() throws SQLException {
        Captain captain = Captain.enrolled(space, team);
        String link = space.invite(team);

        for (String table : List.of("tickets", "sessions")) {
            space.update(
                    "update postern_controller." + table + " set expires_at = now() where team = '" + team.id() + "'");
        }

        assertThat(newCaptain(team, "EC").enrol(link).<String>path("code")).isEqualTo("link-invalid");
        assertThat(captain.get("inbox").statusCode()).isEqualTo(303);
    }

    @Test
    void tokenAndCookie_eachOpenOnlyTheirOwnSide() {
        Captain captain = Captain.enrolled(space, team);
        Team other = space.newTeam();

        assertThat(team.captain().post(team.path("/passkeys")).statusCode()).isEqualTo(403);
        assertThat(team.captain().post("/v1/enrolments").statusCode()).isEqualTo(403);
        assertThat(captain.get(team.path("/tokens")).statusCode()).isEqualTo(403);
        assertThat(team.captain()
                        .redirects()
                        .follow(false)
                        .get("/admin/teams/" + team.id() + "/agents")
                        .statusCode())
                .isEqualTo(303);
        assertThat(captain.get("/admin/teams/" + other.id() + "/agents").statusCode())
                .isEqualTo(303);
        assertThat(captain.post("/admin/teams/" + other.id() + "/agents/tokens", Map.of("role", "captain"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(captain.get("agents").header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @CsvSource({",403", "null, 403", "http://localhost:1, 403", "https://example.com, 403", "own, 200"})
    void change_fromAnotherOrigin_isRefused(String origin, int status) {
        RequestSpecification request = Captain.enrolled(space, team).request().body(Map.of("role", List.of("brain")));
        if (origin != null) {
            request.header("Origin", origin.replace("own", space.adminOrigin()));
        }

        assertThat(request.post("/admin/teams/" + team.id() + "/agents/tokens").statusCode())
                .isEqualTo(status);
        assertThat(team.captain().get(team.path("/tokens")).<List<?>>path("tokens"))
                .hasSize(status == 200 ? 3 : 2);
    }

    @Test
    void secondPasskey_needsAProofOfTheFirst_andRemovalSignsItsBrowserOut() {
        Captain first = Captain.enrolled(space, team);
        Captain second = newCaptain(team, "RSA");
        assertThat(first.post("settings/passkeys", Map.of()).<String>path("code"))
                .isEqualTo("passkey-rejected");

        second.enrol(
                first.post("settings/passkeys", proof(first)).htmlPath().getString("**.find { it.@id == 'link' }"));
        List<String> ids = team.captain().get(team.path("/passkeys")).path("passkeys.id");
        second.post("settings/passkeys/" + ids.get(0) + "/remove", proof(second))
                .then()
                .statusCode(200);

        assertThat(first.get("inbox").statusCode()).isEqualTo(303);
        assertThat(first.signIn().<String>path("code")).isEqualTo("passkey-rejected");
        assertThat(second.post("settings/passkeys/" + ids.get(1) + "/remove", proof(second))
                        .<String>path("code"))
                .isEqualTo("last-passkey");
    }

    @Test
    void signOutAndReset_endSessionsOnTheServer() {
        Captain captain = Captain.enrolled(space, team);
        Captain copy = captain.at(space, team.controller());
        captain.post("/admin/sign-out", Map.of());
        assertThat(copy.get("inbox").statusCode()).isEqualTo(303);
        captain.signIn();

        String link = space.operator()
                .body(Map.of("reset", true))
                .post(team.path("/passkeys"))
                .path("enrolment_url");

        assertThat(captain.get("inbox").statusCode()).isEqualTo(303);
        assertThat(captain.signIn().statusCode()).isEqualTo(403);
        assertThat(newCaptain(team, "EC").enrol(link).statusCode()).isEqualTo(200);
    }

    @Test
    void authPasskey_takesOnlyThisTeamsProofForThisRequest() {
        team.install(Fixture.resource("desk"));
        Captain captain = Captain.enrolled(space, team);
        String shown = "inbox/" + team.invoke("desk", "by-passkey", Map.of()).path("request.id");
        String other = "inbox/" + team.invoke("desk", "by-passkey", Map.of()).path("request.id");
        Authenticator stranger = Captain.enrolled(space, space.newTeam()).key();

        assertThat(List.of(
                        captain.prove(other + "/challenge"),
                        captain.prove("/admin/sign-in/challenge"),
                        stranger.get(
                                captain.post(shown + "/challenge", Map.of()).path("challenge"))))
                .allSatisfy(proof -> assertThat(captain.post(shown + "/answer", Map.of("passkey", proof))
                                .<String>path("code"))
                        .isEqualTo("passkey-rejected"));
        assertThat(captain.post(shown + "/answer", Map.of("passkey", captain.prove(shown + "/challenge")))
                        .<String>path("status"))
                .isEqualTo("completed");
    }

    private Captain newCaptain(Team of, String algorithm) {
        return new Captain(space, of, new Authenticator(space.adminOrigin(), algorithm));
    }

    private static Map<String, Object> proof(Captain captain) {
        return Map.of("passkey", captain.prove("settings/passkeys/challenge"));
    }

    private static Arguments lie(String check, Consumer<Authenticator> change) {
        return Arguments.of(check, change);
    }
}
