package dev.postern.e2e.custody;

import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.KeyFiles;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** It changes the shared Space's keys for good, which no other suite may notice. */
@UsesSpace
class KeyRotationTest {
    private static final String NEW = "rotated";

    private final Space space;

    KeyRotationTest(Space space) {
        this.space = space;
    }

    @Test
    void rotation_underLoadAndKilledMidway_resumes_andEverythingOpensWithoutTheOldKey()
            throws IOException, SQLException {
        space.provider().reset();
        FullTeam full = FullTeam.create(space);
        Team team = full.team();
        Team busy = FullTeam.create(space).team();
        KeyFiles.activate(space, NEW);

        killWhileItWaitsFor(full.set());
        AtomicBoolean rotated = new AtomicBoolean();
        CompletableFuture<Integer> load = CompletableFuture.supplyAsync(() -> {
            int writes = 0;
            do {
                busy.setSecret("desk", "desk-key", "value-" + ++writes);
                busy.invoke("desk", "write-note", Map.of("note", "load")).then().statusCode(200);
            } while (!rotated.get());
            return writes;
        });
        Eventually.get(this::reseal, report -> KeyFiles.allUnder(NEW, report));
        rotated.set(true);
        int writes = load.join();
        KeyFiles.keepOnly(space, NEW);

        assertThat(generation(busy)).isEqualTo(1 + writes);
        assertThat(generation(team)).isEqualTo(1);
        assertThat(team.invoke("desk", "write-note", Map.of("note", "after")).statusCode())
                .isEqualTo(200);
        assertThat(team.answer(full.asksPassword(), "a long password").<String>path("status"))
                .isEqualTo("completed");
        assertThat(team.answer(full.asksForFile(), true).<String>path("status")).isEqualTo("completed");
        assertThat(team.captain()
                        .post(FullTeam.driver(team, "/credentials/" + full.set() + "/verify"))
                        .<Map<String, Object>>path("$"))
                .containsEntry("verdict", "valid")
                .containsEntry("generation", 1);
        assertThat(Capsule.provision(space).create(space.s3().newKey()).statusCode())
                .isEqualTo(200);
    }

    /** Holds one row, so that credential-svc is certain to be in the middle of its work when it dies. */
    private void killWhileItWaitsFor(String set) throws SQLException {
        try (Connection database = space.database();
                Statement statement = database.createStatement()) {
            database.setAutoCommit(false);
            statement.execute("select 1 from postern_credential.credential_sets where id = '" + set + "' for update");
            CompletableFuture<Response> pass = CompletableFuture.supplyAsync(
                    () -> Eventually.get(this::reseal, report -> report.statusCode() != 200));
            Eventually.get(this::someoneWaitsForALock, waits -> waits);
            space.kill(CREDENTIAL);
            assertThat(pass.join().statusCode()).isEqualTo(503);
            database.rollback();
        }
        space.restart(CREDENTIAL);
    }

    private boolean someoneWaitsForALock() {
        try (Connection database = space.database();
                Statement statement = database.createStatement()) {
            return statement
                    .executeQuery("select 1 from pg_locks where not granted")
                    .next();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Response reseal() {
        return space.operator().post("/v1/keys/reseal");
    }

    private static int generation(Team team) {
        return team.captain().get(team.path("/assistants/desk/stored-inputs")).path("stored_inputs[0].generation");
    }
}
