package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets as people really paste them, those that an Action guesses, and those that an upgrade leaves behind. */
@UsesSpace
class PastedSecretTest {
    private static final String KEY = Messenger.KEY;

    private final Space space;
    private final Team team;

    PastedSecretTest(Space space) {
        this.space = space;
        this.team = Messenger.install(space.newTeam());
        space.provider().reset();
        space.provider().on("/messages/echo", Reply.json(401, "{\"error\":\"bad token:" + KEY + "\"}"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void paddedValue_isSentClean_andItsEchoReachesNobody(boolean storedByAnEarlierRelease) throws SQLException {
        for (String pasted : List.of(KEY + " ", "Bearer " + KEY, "\u200b" + KEY + "\u00a0")) {
            if (storedByAnEarlierRelease) {
                space.internal(CONTROLLER, CREDENTIAL)
                        .body(Map.of("host", "api.example.com", "value", pasted))
                        .put(keyPath())
                        .then()
                        .statusCode(200);
            } else {
                assertThat(set(pasted).<List<String>>path("warnings")).isNull();
            }

            assertThat(Messenger.call(team, "read", "echo").asString())
                    .contains("echoed a held secret")
                    .doesNotContain(KEY);
        }
        assertThat(space.provider().requests())
                .hasSize(3)
                .allMatch(sent -> sent.header("authorization").orElseThrow().equals("Bearer " + KEY));
        assertThat(space.everyRow()).doesNotContain(KEY);
    }

    @Test
    void valueThatCannotBeSent_isRefused_andAShortOneIsWarnedOf() {
        assertThat(set("can\u200bary").<String>path("detail")).contains("header cannot carry", "Nothing was stored");
        assertThat(set("Bearer ").<String>path("detail")).contains("is empty");

        assertThat(set("2026").<String>path("warnings[0]")).contains("fewer than 16 characters");
    }

    @Test
    void guessedValue_isSuspended_untilTheCaptainActs() {
        assertThat(Messenger.call(team, "say", "a wrong guess").statusCode()).isEqualTo(200);
        assertThat(Messenger.call(team, "say", KEY).<String>path("code")).isEqualTo("policy-fault");
        assertThat(Messenger.call(team, "say", "!" + KEY).<String>path("failure.message"))
                .isEqualTo("![REDACTED]");
        assertThat(install().getList("suspended")).isEmpty();
        Messenger.call(team, "say", KEY);

        for (Response refused : List.of(
                Messenger.call(team, "say", KEY),
                Messenger.call(team, "say", "!" + KEY),
                Messenger.call(team, "say", "wrong"),
                Messenger.call(team, "send", "a"))) {
            assertThat(refused.<String>path("code")).isEqualTo("credential-suspended");
        }
        assertThat(space.provider().requests()).isEmpty();
        assertThat(install().getList("suspended")).containsExactly("key");
        assertThat(space.audit(CONTROLLER).lines())
                .anyMatch(line -> line.contains("credential.suspend") && line.contains(team.id() + "/"));
        team.brain().post(team.path("/assistants/messenger/resume")).then().statusCode(403);

        team.captain().post(team.path("/assistants/messenger/resume")).then().statusCode(200);
        assertThat(Messenger.call(team, "send", "a").statusCode()).isEqualTo(200);

        IntStream.range(0, 3).forEach(guess -> Messenger.call(team, "say", KEY));
        set("another-value-of-some-length");
        assertThat(Messenger.call(team, "send", "a").statusCode()).isEqualTo(200);
    }

    @Test
    void valueThatAnUpgradeDrops_isListed_andCanBeRemoved() {
        team.install(Messenger.withoutKey(Messenger.ID));
        assertThat(install().getList("unused_stored_inputs.id")).containsExactly("key");

        team.captain().delete(keyPath()).then().statusCode(200);

        assertThat(install().getList("unused_stored_inputs")).isEmpty();
        team.captain().post(team.path("/assistants/messenger/rollback")).then().statusCode(200);
        assertThat(install().getString("stored_inputs[0].status")).isEqualTo("missing");
    }

    @Test
    void valueWhoseHostChanged_isReplacedByWhoeverSeesItMissing() {
        team.install(Messenger.sendingKeyTo("other.example.com"));
        assertThat(install().getList("unused_stored_inputs.host")).containsExactly("api.example.com");
        Map<String, Object> first = Map.of("value", KEY, "expected_generation", 0);

        team.captain().body(first).put(keyPath()).then().statusCode(200);
        team.captain().body(first).put(keyPath()).then().statusCode(409);

        assertThat(install().getList("unused_stored_inputs")).isEmpty();
    }

    private Response set(String value) {
        return team.captain().body(Map.of("value", value)).put(keyPath());
    }

    private String keyPath() {
        return team.path("/assistants/messenger/stored-inputs/key");
    }

    private JsonPath install() {
        return team.captain().get(team.path("/assistants")).jsonPath().setRootPath("assistants[0]");
    }
}
