package dev.postern.e2e.limit;

import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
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
import org.junit.jupiter.api.Test;

/** Queues, tokens and retention. */
@UsesSpace
class TeamLimitsTest {
    private final Space space;
    private final Team team;

    TeamLimitsTest(Space space) {
        this.space = space;
        this.team = withDesk();
        space.provider().reset();
    }

    @Test
    void flood_isQueuedThenRefused_whileAnotherTeamIsServed() throws InterruptedException {
        Team quiet = withDesk();
        CountDownLatch refusals = new CountDownLatch(7);
        CountDownLatch served = new CountDownLatch(1);
        space.provider().on("/notes/flood", (request, out) -> {
            served.await();
            Reply.json(200, "{}").send(request, out);
        });
        try (ServiceProcess replica = space.startReplica(
                CONTROLLER, Map.of("postern.controller.team-concurrency", "1", "postern.controller.team-queue", "2"))) {
            write(quiet.at(replica.url()), "warm");
            var flood = CompletableFuture.supplyAsync(() -> Concurrently.run(10, n -> {
                Response response = write(team.at(replica.url()), "flood");
                refusals.countDown();
                return response;
            }));
            refusals.await();

            assertThat(write(quiet.at(replica.url()), "quiet").statusCode()).isEqualTo(200);
            assertThat(space.provider().requests("/notes/flood")).hasSizeLessThan(2);
            served.countDown();

            assertThat(flood.join())
                    .map(response -> response.statusCode() + " " + response.header("Retry-After"))
                    .containsOnly("200 null", "429 1")
                    .filteredOn("200 null"::equals)
                    .hasSize(3);
        }
    }

    @Test
    void retention_removesSettledOperationsAndFiles_butKeepsAnUncertainOne() throws SQLException {
        String settled = write(team, "a").path("operation_id");
        space.provider().on("/notes", Reply.hangUp()).on("/notes/lookup", Reply.json(500, "{}"));
        String uncertain = write(team, "b").path("operation_id");
        team.uploadFile("a", new byte[1]);
        String where = " where team = '" + team.id() + "'";
        space.update("update postern_controller.operations set due_at = null, updated_at = '2001-01-01'" + where);
        space.update("update postern_controller.files set expires_at = '2001-01-01'" + where);

        try (ServiceProcess sweepsAtStart = space.startReplica(CONTROLLER, Map.of())) {
            Eventually.get(() -> team.at(sweepsAtStart.url()).operation(settled), gone -> gone.statusCode() == 404);
        }

        assertThat(team.operation(uncertain).<String>path("status")).isEqualTo("uncertain");
        assertThat(space.update("delete from postern_controller.files" + where)).isZero();
    }

    @Test
    void token_rotatedKeepsItsOperations_revokedIsDead_andNoOtherBrainSeesThem() {
        Response issued = team.captain().body(Map.of("role", "brain")).post(team.path("/tokens"));
        String route = team.path("/tokens/" + issued.path("id"));
        String operation = team.path("/operations/" + write(as(issued), "a").path("operation_id"));
        assertThat(team.brain().get(operation).statusCode()).isEqualTo(404);
        assertThat(team.brain().get(team.path("/operations")).<List<?>>path("operations"))
                .isEmpty();
        Response listed = team.captain().get(team.path("/tokens"));
        assertThat(listed.<List<String>>path("tokens.role")).containsExactlyInAnyOrder("captain", "brain", "brain");
        assertThat(listed.asString()).doesNotContainPattern("[0-9a-f]{64}");

        team.brain().post(route + "/rotate").then().statusCode(403);
        Response rotated = team.captain().post(route + "/rotate");

        assertThat(as(issued).brain().get(operation).statusCode()).isEqualTo(403);
        assertThat(as(rotated).brain().get(operation).statusCode()).isEqualTo(200);
        team.captain().delete(route).then().statusCode(200);
        assertThat(as(rotated).brain().get(operation).statusCode()).isEqualTo(403);
    }

    @Test
    void operations_arePagedNewestFirst() {
        List<String> ids = List.of(
                write(team, "a").path("operation_id"),
                write(team, "b").path("operation_id"),
                write(team, "c").path("operation_id"));

        Response first = team.brain().get(team.path("/operations?limit=2"));
        Response second = team.brain().get(team.path("/operations?limit=2&after=" + first.path("next")));

        assertThat(first.<List<String>>path("operations.operation_id")).containsExactly(ids.get(2), ids.get(1));
        assertThat(second.<List<String>>path("operations.operation_id")).containsExactly(ids.get(0));
        assertThat(second.<String>path("next")).isNull();
    }

    private Team withDesk() {
        Team created = space.newTeam();
        created.install(Fixture.resource("desk"));
        created.setSecret("desk", "desk-key", "desk-value");
        return created;
    }

    private Team as(Response token) {
        return new Team(team.controller(), team.id(), team.captainToken(), token.path("token"));
    }

    private static Response write(Team caller, String note) {
        return caller.invoke("desk", "write-note", Map.of("note", note));
    }
}
