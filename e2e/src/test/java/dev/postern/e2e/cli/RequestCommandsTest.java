package dev.postern.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Operations that wait, and the commands that answer, show and settle them. */
@UsesSpace
class RequestCommandsTest {
    private static Team team;

    private final Space space;
    private final Cli captain;
    private final Cli brain;

    RequestCommandsTest(Space space, @TempDir Path directory) {
        this.space = space;
        space.provider().reset();
        captain = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", team.captainToken());
        brain = captain.with("POSTERN_TOKEN", team.brainToken());
    }

    @BeforeAll
    static void install(Space space) {
        team = space.newTeamWithDefaults();
        team.install(Fixture.resource("desk"));
    }

    @Test
    void answer_atATerminal_goesThroughEveryRequestOfTheOperation() throws Exception {
        team.captain().delete(team.path("/assistants/desk/stored-inputs/desk-key"));
        space.provider().on("/notes", Reply.json(201, "{}"));
        String request = team.invoke("desk", "survey", Map.of("n", 7)).path("request.id");

        List<Cli.Turn> dialogue = List.of(
                new Cli.Turn("Allow desk survey? [y/n]", ""),
                new Cli.Turn("[y/n]", "y"),
                new Cli.Turn("Answer: ", ""),
                new Cli.Turn("Answer: ", "one"),
                new Cli.Turn("full stop:", "two\n\nlines\n."),
                new Cli.Turn("Answer: ", "+1 555"),
                new Cli.Turn("your choice: ", "3"),
                new Cli.Turn("your choice: ", "1"),
                new Cli.Turn("your choice: ", "2"),
                new Cli.Turn("your choices: ", "2"),
                new Cli.Turn("api.example.com (not shown)", "typed-key"));
        String screen = captain.typed(dialogue, "request", "answer", team.id(), request)
                .expect(0)
                .out();

        assertThat(screen)
                .containsSubsequence(
                        "\"n\" : 7",
                        "Archive note 7?",
                        "must be text of 1 to",
                        "2. Second (The other one)",
                        "from 1 to 2",
                        "https://example.com/help",
                        "POST api.example.com: answered 201")
                .doesNotContain("typed-key");
        assertThat(StrictJson.parse(StrictJson.parse(screen.substring(screen.lastIndexOf('{')))
                        .path("text")
                        .asText()))
                .hasToString("[\"one\",\"two\\n\\nlines\",\"+1 555\",\"a\",\"é\",[\"é\"]]");
        assertThat(space.provider().requests("/notes"))
                .singleElement()
                .satisfies(sent -> assertThat(sent.header("x-key")).contains("typed-key"));
    }

    @Test
    void answer_withAnOption_answersOneRequestOnly() throws Exception {
        String first = team.invoke("desk", "survey", Map.of("n", 1)).path("request.id");

        JsonNode next = captain.run("request", "answer", team.id(), first, "--approve", "--json")
                .expect(3)
                .json()
                .path("request");
        assertThat(next.path("kind").asText()).isEqualTo("input:text");

        assertThat(captain.run("request", "answer", team.id(), next.path("id").asText(), "--deny")
                        .expect(0)
                        .out())
                .contains("Denied", "no_effect");
    }

    @Test
    void invoke_withAFile_waitsUntilTheCaptainHasSeenItAndApproved() throws Exception {
        Files.writeString(brain.directory().resolve("a+b & c.txt"), "cargo");
        String file = brain.run("file", "upload", team.id(), "a+b & c.txt")
                .expect(0)
                .out()
                .strip();
        String input = "{\"document\":\"" + file + "\",\"ask\":true}";
        String sha256 = Digest.of("cargo".getBytes(UTF_8)).hex();

        Cli.Run waiting =
                brain.run("invoke", team.id(), "desk", "weigh", "--input", input, "--idempotency-key", "k 1", "--json");
        String request = waiting.expect(3).json().at("/request/id").asText();
        assertThat(waiting.err()).contains("Read the file?", "./postern request answer " + team.id() + " " + request);
        assertThat(captain.run("request", "list", team.id()).expect(0).out())
                .containsSubsequence(request, "weigh", "approval");

        try (Cli.Running retry = brain.start(
                "invoke", team.id(), "desk", "weigh", "--input", input, "--idempotency-key", "k 1", "--wait")) {
            retry.readThrough(request);
            assertThat(captain.piped("y\n", "request", "answer", team.id(), request)
                            .expect(1)
                            .err())
                    .contains("\"a+b & c.txt\"", "5 bytes", sha256, "still open", "--approve");
            captain.run("request", "answer", team.id(), request, "--approve").expect(0);

            assertThat(retry.finish().expect(0).out()).contains(sha256);
        }
    }

    @Test
    void answer_writeWhoseReplyIsLost_isShownAndResolvedByTheCaptain() throws Exception {
        team.setSecret("desk", "desk-key", "stored-key");
        space.provider()
                .on("/notes", Reply.hangUp())
                .on("/notes/lookup", Reply.json(503, "{}"))
                .on("/notes/x", Reply.json(200, "{}"));
        Response waiting = team.invoke("desk", "write-note", Map.of("note", "x"));
        String operation = waiting.path("operation_id");

        Cli.Run lost = captain.run("request", "answer", team.id(), waiting.path("request.id"), "--approve");
        assertThat(lost.expect(1).err()).contains("confirmation", "a write may have reached the provider");

        assertThat(captain.run("operation", "list", team.id(), "--status", "uncertain", "--limit", "5")
                        .expect(0)
                        .out()
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .contains(operation, "write-note", "1 answered, 1 failed");
        assertThat(captain.run("operation", "show", team.id(), operation)
                        .expect(0)
                        .out())
                .containsSubsequence(
                        "uncertain", "POST https://api.example.com/notes: failed, ", "operation resolve " + team.id());
        assertThat(captain.run("operation", "resolve", team.id(), operation, "occurred")
                        .expect(0)
                        .out())
                .contains("completed");
        assertThat(space.provider().requests("/notes")).hasSize(1);
    }

    @Test
    void answer_password_comesFromStandardInputAndIsCheckedAgainstTheFactor() throws Exception {
        captain.piped("the first password\r\n", "factor", "password", team.id()).expect(0);
        List<Cli.Turn> dialogue = List.of(
                new Cli.Turn("Current password", "the first password"),
                new Cli.Turn("New password", "the second password"),
                new Cli.Turn("again", "the second password"));
        assertThat(captain.typed(dialogue, "factor", "password", team.id(), "--replace")
                        .expect(0)
                        .out())
                .doesNotContain("first", "second");
        String request = team.invoke("desk", "by-password", Map.of()).path("request.id");

        assertThat(captain.piped("the first password\n", "request", "answer", team.id(), request)
                        .expect(1)
                        .err())
                .contains("factor-rejected");
        assertThat(captain.piped("the second password\n", "request", "answer", team.id(), request)
                        .expect(0)
                        .out())
                .contains("proven");
    }
}
