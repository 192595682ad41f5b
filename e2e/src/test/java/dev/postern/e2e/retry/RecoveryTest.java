package dev.postern.e2e.retry;

import static dev.postern.local.Service.CONTROLLER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A write happens at most once, whatever is repeated, lost or killed. */
@UsesSpace
class RecoveryTest {
    private final Space space;
    private final Team team;

    RecoveryTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "desk-value");
    }

    /** The provider answers a lookup from the writes that reached it. */
    @BeforeEach
    void provider() {
        space.provider().reset();
        space.provider()
                .on(
                        "/notes/lookup",
                        Reply.from(lookup -> space.provider().requests("/notes").stream()
                                .filter(write -> lookup.target()
                                        .endsWith(write.header("X-Operation").orElseThrow()))
                                .map(write -> Reply.of(200, write.body().getBytes(UTF_8)))
                                .findFirst()
                                .orElse(Reply.json(404, "{}"))));
    }

    @Test
    void sameKey_returnsTheSameOperation_andAnotherInputOrTokenIsAConflict() {
        Response first = write(team, "k", "one");

        assertThat(write(team, "k", "one").asString()).isEqualTo(first.asString());
        assertThat(write(team, "k", "two").<String>path("code")).isEqualTo("idempotency-conflict");
        Team asCaptain = new Team(team.controller(), team.id(), team.captainToken(), team.captainToken());
        assertThat(write(asCaptain, "k", "one").statusCode()).isEqualTo(409);
        assertThat(writes()).containsExactly("one");
    }

    @Test
    void fiftyCallsWithOneKeyOnTwoReplicas_runTheActionOnce() {
        try (ServiceProcess replica = space.startReplica(CONTROLLER, Map.of())) {
            List<Response> responses =
                    Concurrently.run(50, n -> write(n % 2 == 0 ? team : team.at(replica.url()), "k", "one"));

            assertThat(responses)
                    .map(Response::asString)
                    .containsOnly(responses.get(0).asString());
            assertThat(responses.get(0).<String>path("result.text")).isEqualTo("one");
        }
        assertThat(space.provider().requests()).map(Received::path).containsExactly("/notes/one", "/notes");
    }

    @Test
    void sigkillBeforeDuringAndAfterAWrite_neverWritesTwice_andTheVerifierRecoversTheResult() {
        CountDownLatch killed = new CountDownLatch(1);
        space.provider().on("/notes", (request, out) -> {
            if (request.body().equals("during")) {
                killed.await();
            }
            Reply.json(201, "{}").send(request, out);
        });
        Response waiting = team.invoke("desk", "survey", Map.of("n", 7));
        List<String> moments = List.of("before", "during", "after");
        CompletableFuture<?> calls =
                CompletableFuture.runAsync(() -> Concurrently.run(3, n -> write(team, moments.get(n), moments.get(n))));
        Eventually.get(
                () -> space.provider().requests().stream().map(Received::path).toList(),
                paths -> paths.containsAll(List.of("/notes/before", "/notes/written")) && writes().contains("during"));

        space.kill(CONTROLLER);
        killed.countDown();
        assertThat(calls.handle((done, lost) -> lost).join()).isNotNull();
        space.restart(CONTROLLER);

        Response before = write(team, "before", "before");
        assertThat(before.<String>path("code")).isEqualTo("controller-stopped");
        assertThat(before.<String>path("outcome")).isEqualTo("no_effect");
        for (String moment : List.of("during", "after")) {
            Response recovered = Eventually.get(() -> write(team, moment, moment), each -> each.statusCode() == 200);
            assertThat(recovered.<String>path("result.text")).isEqualTo(moment);
            assertThat(recovered.<String>path("resolved_by")).startsWith("verifier ");
        }
        assertThat(writes()).containsExactlyInAnyOrder("during", "after");
        assertThat(team.answer(waiting, true).<String>path("request.kind")).isEqualTo("input:text");
    }

    @Test
    void replicaGivenUpForDead_sendsNoFurtherCall() throws SQLException {
        CountDownLatch settled = new CountDownLatch(1);
        space.provider().on("/notes/slow", (request, out) -> {
            settled.await();
            Reply.json(200, "{}").send(request, out);
        });
        CompletableFuture<Response> call = CompletableFuture.supplyAsync(() -> write(team, "k", "slow"));
        Eventually.get(() -> space.provider().requests("/notes/slow"), reads -> !reads.isEmpty());

        space.update("update postern_controller.operations set revision = revision + 1, status = 'NO_EFFECT', due_at ="
                + " null, error = '{\"status\":503,\"code\":\"controller-stopped\",\"detail\":\"Stopped.\"}' where team = '"
                + team.id() + "'");
        settled.countDown();

        assertThat(call.join().<String>path("outcome")).isEqualTo("no_effect");
        assertThat(writes()).isEmpty();
    }

    @Test
    void verifierSaysNotOccurred_settlesWithoutRepeatingTheWrite() {
        space.provider().on("/notes", Reply.hangUp()).on("/notes/lookup", Reply.json(404, "{}"));
        assertThat(write(team, "k", "lost").<String>path("outcome")).isEqualTo("uncertain");

        Eventually.get(() -> write(team, "k", "lost"), each -> "no_effect".equals(each.path("outcome")));

        assertThat(writes()).containsExactly("lost");
    }

    @Test
    void verifierInconclusive_leavesItToTheCaptain() {
        space.provider().on("/notes", Reply.hangUp()).on("/notes/lookup", Reply.json(500, "{}"));
        String id = write(team, "k", "lost").path("operation_id");
        Eventually.get(() -> listed("completed"), actions -> actions.contains("find-note"));
        assertThat(listed("uncertain")).containsExactly("write-note");

        String route = team.path("/operations/" + id + "/resolution");
        Map<String, String> occurred = Map.of("outcome", "occurred");
        team.brain().body(occurred).post(route).then().statusCode(403);
        Response resolved = team.captain().body(occurred).post(route);

        assertThat(resolved.<String>path("status")).isEqualTo("completed");
        assertThat(resolved.<String>path("resolved_by")).startsWith("captain-");
        assertThat(team.captain().body(occurred).post(route).statusCode()).isEqualTo(409);
    }

    private List<String> listed(String status) {
        return team.captain().get(team.path("/operations?status=" + status)).path("operations.action");
    }

    private List<String> writes() {
        return space.provider().requests("/notes").stream().map(Received::body).toList();
    }

    private static Response write(Team caller, String key, String note) {
        return caller.invokeWithKey(key, "desk", "write-note", Map.of("note", note));
    }
}
