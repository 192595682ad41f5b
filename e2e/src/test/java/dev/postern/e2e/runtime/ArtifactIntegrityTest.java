package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Only the reviewed bytes ever run. */
@UsesSpace
class ArtifactIntegrityTest {
    private static final String REPORT = "result(open('/opt/shimpz/lib/%s').read())";

    private final Space space;
    private final String marker = UUID.randomUUID() + ".txt";
    private final RawAssistant raw;

    ArtifactIntegrityTest(Space space) {
        Team team = space.newTeam();
        this.space = space;
        this.raw = new RawAssistant(team, team.install(RawAssistant.fixture().file("lib/" + marker, "reviewed")), "");
    }

    @Test
    void storedArchive_withOneByteChanged_runsNothing() throws SQLException {
        try (Connection database = space.database();
                PreparedStatement change = database.prepareStatement("""
                        update postern_contract.artifacts
                        set archive = set_byte(archive, position('reviewed'::bytea in archive), 69) where digest = ?""")) {
            change.setString(1, raw.digest());
            assertThat(change.executeUpdate()).isEqualTo(1);
        }

        Response response = raw.run(REPORT.formatted(marker));

        assertThat(response.<String>path("code")).isEqualTo("artifact-corrupt");
        assertThat(response.<String>path("outcome")).isEqualTo("no_effect");
    }

    @Test
    void unpackedFile_withOneByteChanged_isReplacedBeforeTheNextCall() throws IOException {
        raw.run(REPORT.formatted(marker)).then().statusCode(200);
        List<Path> copies;
        try (Stream<Path> files = Files.walk(space.process(Service.CONTROLLER).directory())) {
            copies = files.filter(file -> file.endsWith(marker)).toList();
        }
        assertThat(copies).hasSize(1);
        assertThat(copies.get(0).toFile().setWritable(true)).isTrue();
        Files.writeString(copies.get(0), "rEviewed");

        assertThat(raw.run(REPORT.formatted(marker)).<String>path("result.text"))
                .isEqualTo("reviewed");
    }
}
