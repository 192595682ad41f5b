package dev.postern.e2e.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.connection.Connected;
import dev.postern.e2e.custody.FullTeam;
import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.e2e.oauth.Notebook;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes the files of this version's {@link Release}. Run by {@code ./postern freeze}. */
@UsesSpace
final class Freeze {
    @Test
    void run(Space space, @TempDir Path directory) throws Exception {
        FullTeam full = FullTeam.create(space);
        Team team = full.team();
        team.install(Notebook.usual());
        Captain captain = Captain.enrolled(space, team);
        captain.get(captain.authorize(space.oauth(), Notebook.GRANT));
        team.captain().post(team.path("/factors/totp")).then().statusCode(200);
        String operation = team.invokeWithKey("k", "desk", "write-note", Map.of("note", "one"))
                .path("operation_id");

        String held = useAuthority(team, directory);
        Map<String, JsonNode> answers = new TreeMap<>();
        for (String path : List.of(
                team.path("/settings"),
                team.path("/tokens"),
                team.path("/rules"),
                team.path("/connections"),
                team.path("/webhooks"),
                team.path("/operations/" + held),
                team.path("/factors"),
                team.path("/passkeys"),
                team.path("/assistants"),
                team.path("/artifacts/" + full.digest()),
                team.path("/assistants/desk/stored-inputs"),
                team.path("/assistants/notebook/integrations"),
                team.path("/operations/" + operation),
                FullTeam.driver(team, ""))) {
            answers.put(
                    path,
                    StrictJson.parse(team.captain()
                            .get(path)
                            .then()
                            .statusCode(200)
                            .extract()
                            .asString()));
        }
        Authenticator key = captain.key();
        space.stop(Service.CONTROLLER);
        space.stop(Service.CREDENTIAL);
        new Release(Installation.VERSION)
                .save(
                        space,
                        dump(space),
                        new Remembered(
                                team.id(),
                                team.captainToken(),
                                team.brainToken(),
                                key.id,
                                key.keys.getPrivate().getEncoded(),
                                key.keys.getPublic().getEncoded(),
                                operation,
                                answers));
    }

    /** An imported Assistant on a connection, rules and a webhook. Returns an operation whose request was held and approved. */
    private static String useAuthority(Team team, Path directory) throws Exception {
        Connected api = Connected.to("api.example.com", team, directory).with("token", "shared-value");
        team.rule("{'verdict':'ask','assistant':'api','route':'GET /held'}");
        team.rule("{'verdict':'deny','assistant':'api','writes':true,'times':5,'per':'1h'}");
        Response approved = team.answer(api.read("held"), true);
        assertThat(approved.<String>path("status")).isEqualTo("completed");
        team.captain()
                .body(Map.of("url", "https://other.example.com/hook"))
                .post(team.path("/webhooks"))
                .then()
                .statusCode(201);
        return approved.path("operation_id");
    }

    /** Plain SQL, without the two commands that only psql knows. */
    private static String dump(Space space) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        "pg_dump",
                        "--inserts",
                        "--schema=postern_*",
                        "--host=127.0.0.1",
                        "--port=" + space.ports().database(),
                        "--username=postgres",
                        "postern")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment()
                .put(
                        "PGPASSWORD",
                        Files.readString(space.home().passwordFile("postgres")).strip());
        Process process = command.start();
        String sql = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("pg_dump's exit status").isZero();
        return sql.replaceAll("(?m)^\\\\(un)?restrict .*$", "");
    }
}
