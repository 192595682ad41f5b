package dev.postern.e2e.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FileTest {
    private static final byte[] TEXT = "minutes of the board".getBytes(UTF_8);

    private final Space space;
    private final Team team;

    FileTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        team.install(Fixture.resource("desk").action("careless", """
                from lib.desk import Said
                from shimpz import File, action

                @action(description="Answer without asking.", human_requests=["approval"])
                async def run(document: File) -> Said:
                    return {"text": document.name}
                """));
    }

    @ParameterizedTest
    @CsvSource({"89504e470d0a1a0a0000, image/png", "68656c6c6f0a, text/plain", "00010203fe, application/octet-stream"})
    void upload_namesTheMediaTypeFromTheBytes(String hex, String type) {
        assertThat(team.uploadFile("a.pdf", HexFormat.of().parseHex(hex)).<String>path("media_type"))
                .isEqualTo(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "a%2Fb", "a%5Cb", "%20a", "a%0A", "a%00b"})
    void upload_badName_isRefused(String name) {
        assertThat(team.uploadFile(name, TEXT).statusCode()).isEqualTo(400);
    }

    @Test
    void upload_emptyOrOver32MiB_isRefused() {
        assertThat(team.uploadFile("a", new byte[0]).statusCode()).isEqualTo(400);
        assertThat(team.uploadFile("a", new byte[(32 << 20) + 1]).statusCode()).isEqualTo(413);
    }

    @Test
    void upload_isSealedAtRest() throws SQLException {
        String id = team.uploadFile("board-meeting.txt", TEXT).path("id");

        assertThat(space.everyRow() + space.allLogs()).contains(id).doesNotContain("minutes of the", "board-meeting");
    }

    @Test
    void invoke_withAnotherTeamsOrAnExpiredFile_startsNothing() throws SQLException {
        String foreign = space.newTeam().uploadFile("a", TEXT).path("id");
        String expired = team.uploadFile("a", TEXT).path("id");
        space.update("update postern_controller.files set expires_at = now() where id = '" + expired + "'");

        assertThat(weigh(foreign).<String>path("code")).isEqualTo("file-not-found");
        assertThat(weigh(expired).asString()).isEqualTo(weigh(foreign).asString());
    }

    @Test
    void approval_ofAFileRemovedMeanwhile_deliversNothing() {
        String id = team.uploadFile("a", TEXT).path("id");
        Response waiting = weigh(id);
        team.brain().delete(team.path("/files/" + id));

        assertThat(team.answer(waiting, true).<String>path("error.code")).isEqualTo("file-not-found");
    }

    @Test
    void result_whileTheFileIsWithheld_isAPolicyFault() {
        String id = team.uploadFile("a", TEXT).path("id");

        assertThat(team.invoke("desk", "careless", Map.of("document", id)).<String>path("detail"))
                .contains("still withheld");
    }

    private Response weigh(String id) {
        return team.invoke("desk", "weigh", Map.of("document", id, "ask", true));
    }
}
