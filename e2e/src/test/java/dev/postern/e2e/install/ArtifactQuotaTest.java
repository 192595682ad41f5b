package dev.postern.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A Team's artifacts are bounded, and those that nothing refers to are removed. */
@UsesSpace
class ArtifactQuotaTest {
    private final Space space;
    private final Team team;

    ArtifactQuotaTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
    }

    @Test
    void fullTeam_isRefused_untilWhatItDoesNotUseHasBeenCollected() throws SQLException {
        String earlier = team.install(version(1));
        String installed = team.install(version(2));
        String unused = team.upload(version(3).write()).path("digest");
        space.update("""
                with filler as (insert into postern_contract.artifacts select '%1$s-' || n, '' from generate_series(1, 2045) n returning digest)
                insert into postern_contract.artifact_owners (team, digest) select '%1$s', digest from filler""".formatted(team.id()));

        assertThat(team.upload(version(4).write()).<String>path("code")).isEqualTo("artifacts-full");
        Team neighbour = space.newTeam();
        neighbour.upload(version(3).write()).then().statusCode(200);

        space.update(
                "update postern_contract.artifact_owners set uploaded_at = now() - interval '2 hours' where team = '"
                        + team.id() + "'");
        team.upload(version(4).write()).then().statusCode(200);

        assertThat(Stream.of(earlier, installed, unused)
                        .map(digest -> team.captain()
                                .get(team.path("/artifacts/" + digest))
                                .statusCode()))
                .containsExactly(200, 200, 404);
        neighbour.captain().get(neighbour.path("/artifacts/" + unused)).then().statusCode(200);
        assertThat(space.update("delete from postern_contract.artifacts where digest like '" + team.id() + "-%'"))
                .isZero();
    }

    private static Fixture version(int number) {
        return Messenger.withoutKey(Messenger.ID).file("lib/version.py", "NUMBER = " + number);
    }
}
