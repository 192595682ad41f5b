package dev.postern.e2e.build;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.EGRESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Digest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@UsesSpace
class ContractServiceTest {
    static final String ACTION = """
            from typing import TypedDict
            from shimpz import action

            class Count(TypedDict):
                total: int

            @action(description="Count notes.")
            async def run(book: str) -> Count:
                return {"total": len(book)}
            """;

    private final Space space;
    private final String team;
    private final Fixture notes;

    ContractServiceTest(Space space) {
        this.space = space;
        this.team = space.newTeamId();
        // The Team's id makes the digest this test's own.
        this.notes = Fixture.named("notes").action("count-notes", ACTION).file("lib/team.txt", team);
    }

    @Test
    void build_validProject_servesItsArchiveAndPolicyAndIsAudited() {
        String digest = build(notes.write());
        Artifact artifact = Artifact.open(read(team, digest, "archive").asByteArray(), new Digest(digest));

        space.internal(EGRESS, CONTRACT)
                .get(path(team) + "/" + digest + "/policy")
                .then()
                .statusCode(200)
                .body("manifest", equalTo(new String(artifact.manifest(), UTF_8)))
                .body("contract", containsString("\"id\":\"count-notes\""))
                .body("pack", equalTo(new String(artifact.pack(), UTF_8)))
                .body("build.python", equalTo(artifact.python()));
        assertThat(space.audit(CONTRACT).lines())
                .anySatisfy(line -> assertThat(line).contains("artifact.build", digest, "\"ok\""));
    }

    @Test
    void build_sameSourceElsewhereAndLater_givesTheSameDigest() throws IOException {
        Path copy = notes.write();
        Files.setLastModifiedTime(copy.resolve("shimpz.toml"), FileTime.fromMillis(1_000));

        assertThat(build(copy))
                .isEqualTo(build(notes.write()))
                .isNotEqualTo(build(notes.file("lib/more.py", "").write()));
    }

    @Test
    void build_packageNearTheLimit_isStoredWhole() {
        Fixture large = notes;
        for (String name : List.of("a", "b", "c", "d")) {
            large = large.file("lib/" + name + ".txt", name.repeat(8_300_000));
        }
        String digest = build(large.write());

        assertThat(Digest.of(read(team, digest, "archive").asByteArray()).value())
                .isEqualTo(digest);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from shimpz import action | import httpx; from shimpz import action | 2 | No module named 'httpx'
            total: int                | total: int int                          | 5 | syntax
            book: str                 | book: bytes                             | 8 | bytes
            "Count notes."            | "Count " + "notes."                     | 7 | literal
            """)
    void build_mistakeInAnAction_givesFileAndLine(String right, String wrong, int line, String hint) {
        upload(
                        space.internal(CONTROLLER, CONTRACT),
                        notes.action("count-notes", ACTION.replace(right, wrong))
                                .write())
                .then()
                .statusCode(422)
                .body("code", equalTo("assistant-rejected"))
                .body("findings[0].file", equalTo("actions/count_notes.py"))
                .body("findings[0].line", equalTo(line))
                .body("findings[0].message", containsString(hint));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shimpz.toml    | spec = one                       | manifest_syntax
            pyproject.toml | project.dependencies = ["-e ."]  | dependency_invalid
            """)
    void build_mistakeInASettingsFile_givesFileAndLine(String file, String text, String code) {
        upload(
                        space.internal(CONTROLLER, CONTRACT),
                        notes.file(file, "\n" + text).write())
                .then()
                .statusCode(422)
                .body("findings[0].code", equalTo(code))
                .body("findings[0].file", equalTo(file))
                .body("findings[0].line", equalTo(2));
    }

    @Test
    void build_bodyThatIsNoPackage_isRefused() {
        for (byte[] body : List.of(new byte[0], "text ".repeat(500).getBytes(UTF_8))) {
            space.internal(CONTROLLER, CONTRACT)
                    .contentType(SourcePackage.MEDIA_TYPE)
                    .body(body)
                    .post(path(team))
                    .then()
                    .statusCode(422)
                    .body("findings[0].code", equalTo("invalid_package"));
        }
        space.internal(CONTROLLER, CONTRACT).body("{}").post(path(team)).then().statusCode(415);
    }

    @Test
    void read_anotherTeamsDigest_looksLikeAnUnknownOne() {
        String digest = build(notes.write());
        for (String part : List.of("archive", "policy")) {
            Response foreign = read(space.newTeamId(), digest, part);

            foreign.then().statusCode(404).body("code", equalTo("artifact-not-found"));
            assertThat(foreign.asString())
                    .isEqualTo(read(team, Digest.of(new byte[0]).value(), part).asString());
        }
    }

    @Test
    void read_changedStoredByte_isRefusedUntilUploadedAgain() throws SQLException {
        String digest = build(notes.write());
        try (Connection connection = space.database();
                PreparedStatement change = connection.prepareStatement(
                        "update postern_contract.artifacts set archive = set_byte(archive, 4000, get_byte(archive, 4000) # 1) where digest = ?")) {
            change.setString(1, digest);
            assertThat(change.executeUpdate()).isOne();
        }
        read(team, digest, "archive").then().statusCode(500).body("code", equalTo("artifact-corrupt"));
        // The policy is kept apart. One that was changed too is not believed, and cannot be rebuilt from that archive.
        read(team, digest, "policy").then().statusCode(200);
        assertThat(space.update(
                        "update postern_contract.declarations set document = replace(document, 'a', 'b') where digest = '"
                                + digest + "'"))
                .isOne();
        read(team, digest, "policy").then().statusCode(500).body("code", equalTo("artifact-corrupt"));

        build(notes.write());
        read(team, digest, "archive").then().statusCode(200);
    }

    @Test
    void egress_mayNeitherBuildNorReadAnArchive() {
        String digest = build(notes.write());

        upload(space.internal(EGRESS, CONTRACT), notes.write()).then().statusCode(403);
        space.internal(EGRESS, CONTRACT)
                .get(path(team) + "/" + digest + "/archive")
                .then()
                .statusCode(403);
    }

    @Test
    void build_whileTheQueueIsFull_isTurnedAway() {
        Path slow = notes.action("count-notes", ACTION + "import time; time.sleep(3)\n")
                .write();
        try (ServiceProcess replica =
                space.startReplica(CONTRACT, Map.of("postern.builds.concurrent", "1", "postern.builds.waiting", "0"))) {
            CompletableFuture<Response> other = CompletableFuture.supplyAsync(() -> upload(replica, slow));

            assertThat(List.of(upload(replica, slow), other.join()))
                    .extracting(Response::statusCode)
                    .containsExactlyInAnyOrder(200, 503);
            upload(replica, notes.write()).then().statusCode(200);
        }
    }

    @Test
    void start_withoutAWorkingSandbox_failsAndNamesTheRemedy() {
        assertThat(space.failToStart(CONTRACT, Map.of("postern.sandbox.bubblewrap", "/nonexistent/bwrap")))
                .contains("apt-get install bubblewrap")
                .doesNotContain("Listening on", "\tat ");
        assertThat(space.failToStart(CONTRACT, Map.of("postern.sandbox.bubblewrap", "false")))
                .contains("the sandbox does not work")
                .doesNotContain("Listening on");
    }

    private String build(Path project) {
        return upload(space.internal(CONTROLLER, CONTRACT), project)
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .path("digest");
    }

    private Response upload(ServiceProcess replica, Path project) {
        return upload(Space.request(replica.url(), space.token(CONTROLLER)), project);
    }

    private Response upload(RequestSpecification request, Path project) {
        return request.contentType(SourcePackage.MEDIA_TYPE)
                .body(SourcePackage.collect(project).bytes())
                .post(path(team));
    }

    private Response read(String asTeam, String digest, String part) {
        return space.internal(CONTROLLER, CONTRACT).get(path(asTeam) + "/" + digest + "/" + part);
    }

    private static String path(String team) {
        return "/v1/teams/" + team + "/artifacts";
    }
}
