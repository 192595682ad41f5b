package dev.postern.e2e.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Who may answer, how long a request waits, and what is recorded of it. */
@UsesSpace
class ApproverTest {
    private final Space space;
    private final Team team;

    ApproverTest(Space space) {
        this.space = space;
        this.team = Forge.install(space.newTeamWithDefaults());
        space.provider().reset();
    }

    @Test
    void approverToken_answersRequests_andReachesNothingElse() {
        String token = team.token("approver", "Night desk");
        Team desk = new Team(team.controller(), team.id(), token, team.brainToken());
        Response first = Forge.comment(team, "a/b", "x");
        Response second = Forge.comment(team, "a/b", "y");

        assertThat(desk.answer(first, true).jsonPath().getMap(""))
                .containsEntry("approved_by", "Night desk")
                .doesNotContainKey("result");
        assertThat(desk.answer(second, false).<String>path("denied_by")).isEqualTo("Night desk");

        assertThat(desk.answer(first, true).<String>path("detail"))
                .startsWith("This request was already approved by Night desk.");
        assertThat(space.audit(Service.CONTROLLER))
                .contains(
                        "approved: operation " + first.path("operation_id"),
                        "denied: operation " + second.path("operation_id"));
        for (String path : List.of(
                "/operations",
                "/rules",
                "/tokens",
                "/settings",
                "/actions",
                "/assistants",
                "/webhooks",
                "/requests/" + first.path("request.id") + "/rule")) {
            assertThat(desk.captain().get(team.path(path)).statusCode())
                    .as(path)
                    .isEqualTo(403);
        }
    }

    @Test
    void approverPasskey_opensOnlyTheInbox_andProvesNothingForACaptain() {
        Captain captain = Captain.enrolled(space, team);
        Captain approver = new Captain(space, team, new Authenticator(space.adminOrigin(), "EC"));
        approver.enrol(space.operator()
                        .body(Map.of("role", "approver"))
                        .post(team.path("/passkeys"))
                        .path("enrolment_url"))
                .then()
                .statusCode(200);
        Response waiting = Forge.comment(team, "a/b", "x");

        assertThat(approver.get("inbox").asString())
                .contains("Allow")
                .doesNotContain("Allow this and similar", "/settings");
        approver.post("inbox/" + waiting.path("request.id") + "/answer", Map.of())
                .then()
                .statusCode(200);

        assertThat(team.operation(waiting.path("operation_id")).<String>path("approved_by"))
                .isEqualTo("Laptop");
        for (String page : List.of("rules", "activity", "settings", "agents", "assistants", "credentials")) {
            assertThat(approver.get(page).statusCode()).as(page).isEqualTo(403);
        }
        assertThat(approver.post("agents/tokens", Map.of("role", "captain")).statusCode())
                .isEqualTo(403);
        assertThat(captain.post(
                                "proof",
                                Map.of(
                                        "passkey",
                                        approver.key()
                                                .get(captain.post("proof/challenge", Map.of())
                                                        .path("challenge"))))
                        .<String>path("detail"))
                .contains("an approver's");
    }

    @Test
    void confirmation_waitsADay_unlessTheTeamChooses_andExpiryIsNoFailure() {
        assertThat(Instant.parse(Forge.comment(team, "a/b", "x").path("request.expires_at")))
                .isAfter(Instant.now().plus(Duration.ofHours(23)));
        team.captain()
                .body(Map.of("request_lifetime", "1s"))
                .patch(team.path("/settings"))
                .then()
                .statusCode(200);

        String id = Forge.comment(team, "a/b", "x").path("operation_id");

        assertThat(team.captain()
                        .get(team.path("/operations/" + id + "?wait=50"))
                        .<String>path("disposition"))
                .isEqualTo("expired");
        assertThat(found("status=expired")).containsExactly(id);
        assertThat(found("status=failed")).isEmpty();
        assertThat(team.captain()
                        .body(Map.of("request_lifetime", "31d"))
                        .patch(team.path("/settings"))
                        .statusCode())
                .isEqualTo(400);
    }

    @Test
    void secondRequestForASecret_doesNotReplaceTheOneJustStored_andAnApproverStoresNone() {
        team.install(Fixture.resource("desk").action("look", """
                from lib.desk import NOTES, Said
                from shimpz import Context, InputRequest, action, text

                @action(description="Look.", effect="read_only", stored_inputs=["desk-key"], human_requests=["input:password", "input:text"])
                async def run(*, ctx: Context) -> Said:
                    words = text("Your answer", max_length=80)
                    ctx.request_input(InputRequest("password", words, words, words, stored_input="desk-key"))
                    note = ctx.request_input(InputRequest("text", words, words, words, required=False, min_length=5))
                    await ctx.fetch("GET", NOTES + "/1")
                    return {"text": note}
                """));
        Response first = team.invoke("desk", "look", Map.of());
        Response second = team.invoke("desk", "look", Map.of());

        assertThat(new Team(team.controller(), team.id(), team.token("approver", "Desk"), "")
                        .answer(first, "the-key-of-an-approver")
                        .statusCode())
                .isEqualTo(403);
        // The text that it asks for next is optional, with a minimum length.
        assertThat(team.answer(team.answer(first, "the-first-key-that-was-given"), "")
                        .<String>path("result.text"))
                .isEmpty();

        assertThat(team.captain().get(team.path("/requests")).<Boolean>path("requests[0].already_stored"))
                .isTrue();
        Response kept = team.answer(second, "a-mistyped-second-key");
        assertThat(kept.<String>path("warnings[0]")).contains("was kept");
        team.answer(kept, "hello").then().statusCode(200);
        assertThat(space.provider().requests())
                .hasSize(2)
                .allSatisfy(request -> assertThat(request.header("x-key")).hasValue("the-first-key-that-was-given"));
    }

    @Test
    void record_isSealed_filtered_andLeavesOutInputsOnRequest() throws SQLException {
        space.provider().on("/api/v1/repos/a/canary-repo/issues/1/comments", Reply.json(500, "\"canary-result\""));
        team.rule("{'verdict':'allow','action':'comment'}");
        team.rule("{'verdict':'deny','where':['path.repo=closed']}");
        String write = Forge.comment(team, "a/canary-repo", "canary-input").path("operation_id");
        String read = team.withAgent("reader")
                .invoke(Forge.ID, "read", Map.of("repo", "a/canary-repo"))
                .path("operation_id");
        String refused = Forge.comment(team, "a/closed", "x").path("operation_id");

        assertThat(team.operation(write).asString())
                .contains(
                        "\"disposition\":\"incomplete\"",
                        "\"input\":{",
                        "a/canary-repo/issues",
                        "{\\\"body\\\": \\\"canary-input",
                        "without asking");
        assertThat(team.brain().get(team.path("/operations/" + write)).asString())
                .doesNotContain("canary");
        assertThat(space.everyRow() + space.allLogs()).doesNotContain("canary-repo", "canary-input", "canary-result");
        assertThat(found("agent=Reader")).containsExactly(read);
        assertThat(found("action=comm*&target=CANARY")).containsExactly(write);
        assertThat(found("refused=true&since=1h")).containsExactly(refused);
        assertThat(found("until=2020-01-01")).isEmpty();

        team.captain()
                .body(Map.of("keep_inputs", false))
                .patch(team.path("/settings"))
                .then()
                .statusCode(200);
        assertThat(team.operation(Forge.comment(team, "a/b", "canary-input").path("operation_id"))
                        .asString())
                .contains("repos/a/b/issues")
                .doesNotContain("canary-input");
    }

    private List<String> found(String query) {
        return team.captain()
                .get(team.path("/operations?" + query))
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .path("operations.operation_id");
    }
}
