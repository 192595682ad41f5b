package dev.postern.e2e.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Once a Captain's change has answered, nothing starts on what it took back. */
@UsesSpace
class WithdrawalTest {
    private static final int RUNNING = 4;
    private static final int QUEUED = 6;

    private final Space space;
    private final Team team;

    WithdrawalTest(Space space) {
        this.space = space;
        this.team = Messenger.install(space.newTeam());
        space.provider().reset();
    }

    static Stream<Arguments> withdrawals() {
        return Stream.of(
                withdrawal("revoke", "token-revoked", team -> team.captain().delete(token(team))),
                withdrawal("rotate", "token-revoked", team -> team.captain().post(token(team) + "/rotate")),
                withdrawal("read only", "operation-stale", team -> narrow(team, "read_only", true)),
                withdrawal("only", "operation-stale", team -> narrow(team, "only", List.of("say"))),
                withdrawal(
                        "uninstall",
                        "operation-stale",
                        team -> team.captain().delete(team.path("/assistants/messenger"))),
                withdrawal("confirm", "operation-stale", WithdrawalTest::confirm));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("withdrawals")
    void queuedWrites_doNotLeave(String name, String code, Function<Team, Response> change) {
        CountDownLatch changed = new CountDownLatch(1);
        space.provider().on("/messages/slow", (request, out) -> {
            changed.await();
            Reply.json(200, "{}").send(request, out);
        });
        var writes = CompletableFuture.supplyAsync(
                () -> Concurrently.run(RUNNING + QUEUED, n -> Messenger.call(team, "send", "slow")));
        Eventually.get(() -> space.provider().requests().size(), arrived -> arrived == RUNNING);
        Eventually.get(
                () -> team.captain().get(team.path("/operations")).<List<?>>path("operations"),
                all -> all.size() == RUNNING + QUEUED);

        change.apply(team).then().statusCode(200);
        changed.countDown();

        assertThat(writes.join())
                .filteredOn(answer -> answer.statusCode() != 200)
                .hasSize(QUEUED)
                .allSatisfy(refused -> assertThat(refused.<String>path("code") + " " + refused.path("outcome") + " "
                                + refused.path("calls[0].outcome"))
                        .isEqualTo(code + " no_effect refused"));
        assertThat(space.provider().requests()).hasSize(RUNNING);
    }

    @Test
    void revoking_endsThatAgentsRequests_andNoOthers() {
        confirm(team);
        String own = token(team);
        Team other = new Team(
                team.controller(),
                team.id(),
                team.captainToken(),
                team.captain()
                        .body(Map.of("role", "brain"))
                        .post(team.path("/tokens"))
                        .path("token"));
        Response waiting = Messenger.call(team, "send", "a");
        String kept = Messenger.call(other, "send", "b").path("operation_id");

        team.captain().delete(own).then().statusCode(200);

        assertThat(team.captain().get(team.path("/requests")).<List<String>>path("requests.operation_id"))
                .containsExactly(kept);
        assertThat(team.answer(waiting, true).statusCode()).isEqualTo(404);
        assertThat(team.operation(waiting.path("operation_id")).<String>path("error.code"))
                .isEqualTo("token-revoked");
        assertThat(space.provider().requests()).isEmpty();
    }

    @Test
    void rotating_endsAnOpenRead_andKeepsTheRequest() throws InterruptedException {
        confirm(team);
        Response waiting = Messenger.call(team, "send", "a");
        var read = CompletableFuture.supplyAsync(
                () -> team.brain().get(team.path("/operations/" + waiting.path("operation_id") + "?wait=50")));
        // Nothing shows that the read is open. If it is not yet, it is refused all the same.
        Thread.sleep(500);

        team.captain().post(token(team) + "/rotate").then().statusCode(200);

        assertThat(team.answer(waiting, true).<String>path("status")).isEqualTo("completed");
        assertThat(read.join().statusCode()).isEqualTo(403);
    }

    private static String token(Team team) {
        return team.path(
                "/tokens/" + team.captain().get(team.path("/tokens")).path("tokens.find { it.role == 'brain' }.id"));
    }

    private static Response narrow(Team team, String member, Object value) {
        String digest = team.captain().get(team.path("/assistants")).path("assistants[0].digest");
        return team.captain().body(Map.of("digest", digest, member, value)).put(team.path("/assistants/messenger"));
    }

    private static Response confirm(Team team) {
        return team.captain().body(Map.of("confirm_mutating", true)).patch(team.path("/settings"));
    }

    private static Arguments withdrawal(String name, String code, Function<Team, Response> change) {
        return Arguments.of(name, code, change);
    }
}
