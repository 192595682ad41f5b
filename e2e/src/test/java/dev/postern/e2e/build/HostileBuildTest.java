package dev.postern.e2e.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.artifact.Layout;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is reviewed is what runs, and a build that misbehaves harms no other. */
@UsesSpace
class HostileBuildTest {
    private static final int TAR_HEADER = 512;

    private final Space space;
    private final Team team;
    private final Fixture notes;

    HostileBuildTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        // The Team's id makes the digest this test's own.
        this.notes = Fixture.named("notes").file("lib/team.txt", team.id()).action("count", ContractServiceTest.ACTION);
    }

    @ParameterizedTest
    @ValueSource(strings = {Layout.MANIFEST, Layout.CONTRACT, Layout.PACK, Layout.PROJECT + "/actions/count.py"})
    void oneByteChangedAfterReview_neverRuns(String path) throws SQLException {
        String digest = team.upload(notes.write()).path("digest");
        byte[] archive = space.internal(Service.CONTROLLER, Service.CONTRACT)
                .get(team.path("/artifacts/" + digest + "/archive"))
                .asByteArray();
        int header = new String(archive, ISO_8859_1).indexOf(path + '\0');
        assertThat(header).isPositive();
        archive[header + TAR_HEADER + 3] ^= 1;
        try (Connection database = space.database();
                PreparedStatement change = database.prepareStatement(
                        "update postern_contract.artifacts set archive = ? where digest = ?")) {
            change.setBytes(1, archive);
            change.setString(2, digest);
            assertThat(change.executeUpdate()).isOne();
        }

        Response install = team.captain().body(Map.of("digest", digest)).put(team.path("/assistants/notes"));
        // The controller may still hold the declarations that it verified for the review.
        Response refusal = install.statusCode() == 200 ? team.invoke("notes", "count", Map.of("book", "a")) : install;

        refusal.then().body("code", equalTo("artifact-corrupt"));
    }

    @Test
    void importThatLoopsFloodsOrWrites_failsThatBuildAlone(@TempDir Path host) {
        CompletableFuture<Response> looping = CompletableFuture.supplyAsync(() -> upload("while True: pass"));

        upload("import os\nwhile True: os.write(1, bytes(4096))")
                .then()
                .body("findings[0].code", equalTo("build_output"));
        for (Path outside : new Path[] {host.resolve("written"), Path.of("/", Layout.PACK)}) {
            upload("open('" + outside + "', 'w')").then().statusCode(422);
        }
        team.install(notes);

        team.invoke("notes", "count", Map.of("book", "work")).then().body("result.total", equalTo(4));
        looping.join().then().body("findings[0].code", equalTo("build_timeout"));
        assertThat(host).isEmptyDirectory();
    }

    private Response upload(String onImport) {
        return team.upload(
                notes.action("count", ContractServiceTest.ACTION + onImport).write());
    }
}
