package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@UsesSpace
class TeamDeletionTest {
    private final Space space;

    TeamDeletionTest(Space space) {
        this.space = space;
        space.provider().reset();
    }

    @Test
    void point11_delete_reportsResidueWhileTheProviderFails_andThenLeavesNothing() throws SQLException, IOException {
        FullTeam full = FullTeam.create(space);
        Team team = full.team();
        Team neighbour = space.newTeam();
        team.upload(Fixture.resource("desk").write());
        neighbour.install(Fixture.resource("desk"));
        String prefix = "capsules/" + team.id() + "/";
        assertThat(space.s3().keysIn("managed")).contains(prefix);
        assertThat(team.captain().delete(team.path("")).statusCode()).isEqualTo(403);

        space.s3().onRequest(key -> {
            throw new UncheckedIOException(new IOException("the test drops this connection"));
        });
        Response blocked = delete(team);
        space.s3().onRequest(key -> {});

        assertThat(blocked.<String>path("code")).isEqualTo("team-residue");
        assertThat(team.brain().get(team.path("/actions")).statusCode()).isEqualTo(403);
        assertThat(create(team).statusCode()).isEqualTo(409);

        delete(team).then().statusCode(200);
        delete(team).then().statusCode(200);

        assertThat(space.everyRow().lines()).doesNotContain(team.id(), full.digest(), full.set());
        assertThat(space.s3().keysIn("managed")).doesNotContain(prefix);
        try (Stream<Path> unpacked = Files.walk(space.process(CONTROLLER).directory())) {
            for (Path marker :
                    unpacked.filter(file -> file.endsWith("owner.txt")).toList()) {
                assertThat(Files.readString(marker)).isNotEqualTo(team.id());
            }
        }
        assertThat(neighbour.invoke("desk", "by-password", Map.of()).statusCode())
                .isEqualTo(202);

        create(team).then().statusCode(201);
        assertThat(space.operator()
                        .get(team.path("/artifacts/" + full.digest()))
                        .statusCode())
                .isEqualTo(404);
        assertThat(space.operator().get(FullTeam.driver(team, "/r2/list")).asString())
                .contains("\"entries\":[]");
    }

    private Response delete(Team team) {
        return space.operator().delete(team.path(""));
    }

    private Response create(Team team) {
        return space.operator().body(Map.of("team", team.id())).post("/v1/teams");
    }
}
