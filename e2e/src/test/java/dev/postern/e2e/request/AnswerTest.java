package dev.postern.e2e.request;

import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Postern's own confirmation, and the answers that must change nothing. */
@UsesSpace
class AnswerTest {
    private final Space space;
    private final Team team;

    AnswerTest(Space space) {
        this.space = space;
        this.team = space.newTeamWithDefaults();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "desk-value");
    }

    @BeforeEach
    void resetProvider() {
        space.provider().reset();
    }

    @Test
    void brainsWrite_waitsShowingItsExactInput_andRunsOnceApproved() {
        String note = "n".repeat(250);
        Response waiting = write(note);

        assertThat(waiting.statusCode()).isEqualTo(202);
        assertThat(team.captain().get(waiting.<String>path("url")).<String>path("input.note"))
                .isEqualTo(note);
        assertThat(team.captain().get(team.path("/requests")).<List<String>>path("requests.kind"))
                .containsExactly("confirmation");
        assertThat(space.provider().requests()).isEmpty();

        List<Response> both = Concurrently.run(
                2,
                n -> n == 0
                        ? team.brain().get(team.path("/operations/" + waiting.path("operation_id") + "?wait=50"))
                        : team.answer(waiting, true));

        assertThat(both).allMatch(response -> note.equals(response.path("result.text")));
        assertThat(space.provider().requests("/notes")).hasSize(1);
    }

    @Test
    void confirmation_isSkippedForReadsCaptainsAndTeamsThatTurnItOff() {
        assertThat(team.invoke("desk", "find-note", Map.of("operation", "x")).statusCode())
                .isEqualTo(200);
        assertThat(team.captain()
                        .body(Map.of("input", Map.of("note", "mine")))
                        .post(team.path("/assistants/desk/actions/write-note"))
                        .statusCode())
                .isEqualTo(200);
        Map<String, Boolean> off = Map.of("confirm_mutating", false);
        team.brain().body(off).patch(team.path("/settings")).then().statusCode(403);
        team.captain().body(off).patch(team.path("/settings")).then().statusCode(200);
        assertThat(write("free").statusCode()).isEqualTo(200);
    }

    @Test
    void request_isWordedInTheTeamsLocale() {
        team.captain().body(Map.of("locale", "de")).patch(team.path("/settings"));

        assertThat(write("a").<Map<String, Object>>path("request"))
                .containsEntry("title", "Diese Aktion erlauben?")
                .containsEntry("description", "Eine Notiz hinzufügen.");
        assertThat(team.invoke("desk", "survey", Map.of("n", 7)).<String>path("request.description"))
                .isEqualTo("Notiz 7 archivieren?");
    }

    @Test
    void answer_byABrainAnotherTeamOrForAnotherOperation_changesNothing() {
        Response waiting = write("first");
        String route = "/requests/" + waiting.path("request.id");
        Map<String, Object> yes = Map.of("value", true);
        Team other = space.newTeam();

        assertThat(List.of(
                        team.brain().body(yes).post(team.path(route)),
                        team.brain().get(team.path("/requests")),
                        other.captain().body(yes).post(team.path(route)),
                        other.captain().body(yes).post(other.path(route)),
                        team.captain()
                                .body(Map.of(
                                        "value",
                                        true,
                                        "operation_id",
                                        write("second").<String>path("operation_id")))
                                .post(team.path(route)),
                        team.answer(waiting, "yes")))
                .map(Response::statusCode)
                .containsExactly(403, 403, 403, 404, 409, 422);
        assertThat(team.brain()
                        .get(team.path("/operations/" + waiting.path("operation_id")))
                        .asString())
                .isEqualTo(waiting.asString());
        assertThat(space.provider().requests()).isEmpty();
    }

    @Test
    void answer_givenManyTimes_runsTheActionOnce() {
        Response waiting = write("once");

        List<Integer> statuses =
                Concurrently.run(8, n -> team.answer(waiting, true).statusCode());

        assertThat(statuses).containsOnly(200, 404).containsOnlyOnce(200);
        assertThat(team.answer(waiting, true).statusCode()).isEqualTo(404);
        assertThat(space.provider().requests("/notes")).hasSize(1);
    }

    @Test
    void answer_toAnEarlierRequestOfTheSameOperation_doesNotAnswerTheNext() {
        Response approval = team.invoke("desk", "survey", Map.of("n", 7));
        Response next = team.answer(approval, true);

        assertThat(team.answer(approval, "words").statusCode()).isEqualTo(404);
        assertThat(team.operation(next.path("operation_id")).<Object>path("request"))
                .isEqualTo(next.path("request"));
    }

    @Test
    void answer_afterExpiry_isRefusedAndTheInputIsDropped() throws SQLException {
        Response waiting = write("late");
        String where = " where id = '" + waiting.path("operation_id") + "'";
        space.update("update postern_controller.operations set due_at = now() - interval '1 second'" + where);

        assertThat(team.answer(waiting, true).statusCode()).isEqualTo(404);
        assertEndedUnrun(waiting, "request-expired");
        assertThat(space.update("delete from postern_controller.operations" + where + " and ciphertext is null"))
                .isEqualTo(1);
    }

    @Test
    void denial_endsTheOperation() {
        Response waiting = write("no");

        team.answer(waiting, false).then().statusCode(200);

        assertEndedUnrun(waiting, "request-denied");
    }

    @Test
    void approval_afterTheSecretOrTheVersionChanged_runsNothing() {
        Response beforeSecret = write("a");
        team.setSecret("desk", "desk-key", "another-value");
        team.answer(beforeSecret, true);
        Response beforeUpgrade = write("b");
        team.install(Fixture.resource("desk").file("lib/more.py", ""));
        team.answer(beforeUpgrade, true);

        assertEndedUnrun(beforeSecret, "operation-stale");
        assertEndedUnrun(beforeUpgrade, "operation-stale");
    }

    @Test
    void factor_locksAfterFiveTriesEvenInParallel_andOnlyTheOperatorReplacesItWithoutProof() {
        String route = team.path("/factors/password");
        team.captain().body(Map.of("password", "the first password")).post(route);
        Response waiting = team.invoke("desk", "by-password", Map.of());

        List<Integer> guesses =
                Concurrently.run(12, n -> team.answer(waiting, "guess " + n).statusCode());

        assertThat(guesses)
                .containsOnly(403, 429)
                .filteredOn(status -> status == 403)
                .hasSize(5);
        assertThat(team.answer(waiting, "the first password").header("Retry-After"))
                .isNotEmpty();
        Map<String, String> next = Map.of("password", "the second password");
        assertThat(team.captain().body(next).post(route).<String>path("code")).isEqualTo("factor-enrolled");
        space.operator().body(next).post(route).then().statusCode(200);
        assertThat(team.answer(waiting, "the second password").<String>path("status"))
                .isEqualTo("completed");
        assertThat(space.audit(CONTROLLER) + space.log(CONTROLLER)).doesNotContain("the second password");
    }

    private Response write(String note) {
        return team.invoke("desk", "write-note", Map.of("note", note));
    }

    private void assertEndedUnrun(Response waiting, String code) {
        Response operation = team.operation(waiting.path("operation_id"));
        assertThat(operation.<String>path("status")).isEqualTo("no_effect");
        assertThat(operation.<String>path("error.code")).isEqualTo(code);
        assertThat(space.provider().requests()).isEmpty();
    }
}
