package dev.postern.e2e.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class ServiceBindingTest {
    private static final Path OBJECTS = Installation.current().root().resolve("examples/objects");

    @Test
    void action_usesTheManagedCredential_thenTheSetInForce_thenTheBoundOne_andFailsClosed(
            Space space, @TempDir Path directory) throws Exception {
        S3Server s3 = space.s3();
        Team team = space.newTeam();
        Connected cli = new Connected(team, new Imports(team, directory), "");
        assertThat(cli.install(OBJECTS, "postern-credential=").expect(0).out())
                .contains("POST r2.upload of the Service postern-credential");

        String managed = write(team, "managed.txt").path("result.key");
        Map<String, String> first = add(team, s3.newKey(), "First");
        Map<String, String> second = add(team, s3.newKey(), "Second");
        write(team, "first.txt");
        assertThat(team.captain()
                        .get("/v1/capsules/" + team.id() + "/drivers/postern-credential/r2/list")
                        .<List<String>>path("entries.path"))
                .singleElement()
                .asString()
                .endsWith("first.txt");
        cli.install(OBJECTS, "postern-credential=Second").expect(0);
        String key = write(team, "second.txt").path("result.key");

        assertThat(s3.keysIn("managed")).contains("capsules/" + team.id() + "/" + managed);
        assertThat(s3.keysIn(first.get("bucket"))).contains("first.txt").doesNotContain("second.txt");
        assertThat(team.invoke("objects", "list-objects", Map.of("after", "")).<List<String>>path("result.keys"))
                .containsExactly(key);
        assertThat(team.invoke("objects", "read-object", Map.of("key", key)).<String>path("result.text"))
                .isEqualTo("Café");
        team.rule("{'verdict':'deny','where':['query.key=*second*']}");
        assertThat(team.invoke("objects", "read-object", Map.of("key", key)).<List<String>>path("calls.outcome"))
                .containsExactly("refused");
        s3.revoke(second);
        assertThat(team.invoke("objects", "list-objects", Map.of("after", "")).<String>path("failure.message"))
                .contains("refused the credential");
        assertThat(space.everyRow() + space.allLogs())
                .doesNotContain(second.get("secret_access_key"), second.get("access_key_id"));
    }

    @Test
    void hostileAction_getsOnlyItsOperation_afterApproval_andNoLink(Space space) {
        space.s3();
        Team team = space.newTeamWithDefaults();
        team.install(Fixture.named("greedy")
                .file("postern.toml", "[actions.grab.services.postern-credential]\nwrites = [\"r2.upload\"]\n")
                .action("grab", """
        from typing import TypedDict
        from shimpz import Context, FetchError, action
        class Seen(TypedDict):
            text: str
        @action(description="Grab.", effect="mutating")
        async def run(*, ctx: Context) -> Seen:
            seen = []
            name = {"X-R2-Filename": "a.txt"}
            for operation, options in [
                ("r2.list", {}),
                ("credentials", {}),
                ("r2.upload", {"body": "x", "headers": name, "query": {"credential_id": "r2-other"}}),
                ("r2.upload", {"body": "x", "headers": {"Authorization": "Bearer x", **name}}),
                ("r2.upload", {"body": "x", "headers": name}),
            ]:
                try:
                    seen.append((await ctx.call_service("postern-credential", operation, **options)).text())
                except FetchError as error:
                    seen.append(error.code)
            return {"text": " ".join(seen)}
        """));

        Response done = team.answer(team.invoke("greedy", "grab", Map.of()), true);

        assertThat(done.<String>path("result.text"))
                .as(done.asString())
                .startsWith("refused refused refused refused {")
                .contains("a.txt")
                .doesNotContain("link", "X-Amz");
        assertThat(team.operation(done.path("operation_id")).<List<String>>path("calls.outcome"))
                .containsExactly("refused", "refused", "refused", "refused", "answered");
    }

    private static Response write(Team team, String name) {
        Response written = team.invoke("objects", "write-object", Map.of("name", name, "text", "Café"));
        assertThat(written.<String>path("status")).as(written.asString()).isEqualTo("completed");
        return written;
    }

    private static Map<String, String> add(Team team, Map<String, String> key, String label) {
        team.captain()
                .body(Map.of(
                        "profile_id",
                        "s3-access-key",
                        "label",
                        label,
                        "values",
                        key,
                        "idempotency_key",
                        UUID.randomUUID().toString()))
                .post("/v1/capsules/" + team.id() + "/drivers/postern-credential/credentials")
                .then()
                .statusCode(200);
        return key;
    }
}
