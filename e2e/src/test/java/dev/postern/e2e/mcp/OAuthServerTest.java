package dev.postern.e2e.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.Secret;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@UsesSpace
class OAuthServerTest {
    private static final String BACK = "https://client.example.com/back";
    private static final String VERIFIER = "v".repeat(43);

    private final Space space;
    private final Team team;
    private final Captain captain;
    private String client;

    OAuthServerTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        this.captain = Captain.enrolled(space, team);
        this.client = register(BACK).path("client_id");
    }

    @Test
    void withoutAToken_theEndpointSaysWhereToGetOne_andOtherRoutesKeepTheir403() {
        Response refused = ping(team, "0".repeat(64));

        assertThat(refused.statusCode()).isEqualTo(401);
        String metadata = refused.header("WWW-Authenticate").split("\"", -1)[1];
        assertThat(RestAssured.get(metadata).<String>path("resource")).isEqualTo(resource(team));
        assertThat(Space.request(team.controller()).get(team.path("/actions")).statusCode())
                .isEqualTo(403);
    }

    @Test
    void accessToken_opensOnlyItsTeamsMcpEndpoint_untilItsAgentIsRotated() throws SQLException {
        Response tokens = redeem(code(), Map.of());
        String access = tokens.path("access_token");

        assertThat(ping(team, access).statusCode()).isEqualTo(200);
        assertThat(ping(space.newTeam(), access).statusCode()).isEqualTo(401);
        assertThat(Space.request(team.controller(), access)
                        .get(team.path("/actions"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(space.everyRow() + space.allLogs()).doesNotContain(access, tokens.<String>path("refresh_token"));
        team.captain().body("{}").post(team.path("/tokens/brain/rotate")).then().statusCode(200);
        assertThat(ping(team, access).statusCode()).isEqualTo(401);
        assertThat(refresh(tokens).<String>path("error")).isEqualTo("invalid_grant");
    }

    @Test
    void code_isRefusedWhenReused_orWithAnotherVerifierRedirectClientOrAudience() {
        for (Map<String, String> wrong : List.of(
                Map.of("code_verifier", "w".repeat(43)),
                Map.of("redirect_uri", BACK + "2"),
                Map.of("client_id", "other"),
                Map.of("resource", resource(space.newTeam())))) {
            assertThat(redeem(code(), wrong).<String>path("error"))
                    .as("%s", wrong)
                    .isEqualTo("invalid_grant");
        }
        assertThat(token(Map.of("grant_type", "refresh_token", "refresh_token", code(), "client_id", client))
                        .statusCode())
                .isEqualTo(400);
        String code = code();
        String access = redeem(code, Map.of()).path("access_token");

        assertThat(redeem(code, Map.of()).<String>path("error")).isEqualTo("invalid_grant");
        assertThat(ping(team, access).statusCode()).isEqualTo(401);
    }

    @Test
    void replayedRefreshToken_endsTheSession() {
        Response first = redeem(code(), Map.of());
        Response second = refresh(first);
        assertThat(ping(team, second.path("access_token")).statusCode()).isEqualTo(200);

        assertThat(refresh(first).<String>path("error")).isEqualTo("invalid_grant");

        assertThat(ping(team, second.path("access_token")).statusCode()).isEqualTo(401);
        assertThat(refresh(second).statusCode()).isEqualTo(400);
    }

    @Test
    void consent_isRefusedForAnUnregisteredRedirect_anotherTeam_orACaptainsToken() {
        assertThat(consent(request("https://thief.example.com/back", team), "brain")
                        .<String>path("detail"))
                .contains("has not registered");
        assertThat(consent(request(BACK, space.newTeam()), "brain").<String>path("detail"))
                .contains("another Team");
        assertThat(consent(request(BACK, team).replace("S256", "plain"), "brain")
                        .<String>path("detail"))
                .contains("PKCE");
        assertThat(consent(request(BACK, team), "captain").statusCode()).isEqualTo(404);
        assertThat(Stream.of(
                        "javascript:/alert(1)",
                        "http://thief.example.com/",
                        "http://127.0.0.1.thief.example.com/",
                        "https://good.example.com@thief.example.com/",
                        BACK + "#x",
                        BACK + "a".repeat(500)))
                .map(uri -> register(uri).statusCode())
                .containsOnly(400);
        assertThat(register("cursor://anysphere.cursor-mcp/oauth/callback").statusCode())
                .isEqualTo(201);
    }

    @Test
    void metadataDocument_identifiesAClient_andIsFetchedOnlyForACaptain() {
        client = "https://api.example.com/client.json";
        space.provider().reset();
        space.provider()
                .on(
                        "/client.json",
                        Reply.json(
                                200,
                                "{\"client_id\":\"" + client + "\",\"client_name\":\"<b>Editor\",\"redirect_uris\":[\""
                                        + BACK + "\"]}"));
        new Captain(space, team, captain.key())
                .get("authorize?" + request(BACK, team))
                .then()
                .statusCode(303);
        assertThat(space.provider().requests()).isEmpty();

        assertThat(captain.get("authorize?" + request(BACK, team)).asString())
                .contains("&lt;b&gt;Editor", "published by <code>api.example.com");
        assertThat(ping(team, redeem(code(), Map.of()).path("access_token")).statusCode())
                .isEqualTo(200);
        client += "?other";
        assertThat(consent(request(BACK, team), "brain").<String>path("detail")).contains("another client's");
    }

    private Response register(String redirect) {
        return Space.request(team.controller())
                .body(Map.of("redirect_uris", List.of(redirect)))
                .post("/oauth/register");
    }

    private String request(String redirect, Team audience) {
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(
                        HexFormat.of().parseHex(new Secret(VERIFIER).digest().hex()));
        return "response_type=code&code_challenge_method=S256&state=s&code_challenge=" + challenge + "&client_id="
                + Percent.encode(client) + "&redirect_uri=" + Percent.encode(redirect) + "&resource="
                + Percent.encode(resource(audience));
    }

    private Response consent(String request, String agent) {
        return captain.post(
                "authorize",
                Map.of(
                        "request",
                        request,
                        "allow",
                        "yes",
                        "agent",
                        team.captain()
                                .get(team.path("/tokens"))
                                .<String>path("tokens.find { it.role == '" + agent + "' }.id")));
    }

    private String code() {
        return consent(request(BACK, team), "brain")
                .<String>path("next")
                .replaceFirst(".*code=(\\w+)&state=s&iss=.*", "$1");
    }

    private Response redeem(String code, Map<String, String> changes) {
        Map<String, String> form = new HashMap<>(Map.of(
                "grant_type",
                "authorization_code",
                "code",
                code,
                "code_verifier",
                VERIFIER,
                "redirect_uri",
                BACK,
                "client_id",
                client,
                "resource",
                resource(team)));
        form.putAll(changes);
        return token(form);
    }

    private Response refresh(Response tokens) {
        return token(Map.of(
                "grant_type", "refresh_token", "refresh_token", tokens.path("refresh_token"), "client_id", client));
    }

    private Response token(Map<String, String> form) {
        return RestAssured.given().formParams(form).post(team.controller() + "/oauth/token");
    }

    private static Response ping(Team team, String token) {
        return new Mcp(team).post(Space.request(team.controller(), token), Mcp.message("ping", Map.of()));
    }

    private static String resource(Team team) {
        return team.controller() + team.path("/mcp");
    }
}
