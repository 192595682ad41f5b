package dev.postern.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.source.Ustar;
import dev.postern.spec.value.Digest;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** From an empty directory to a Team and out again. One project is made and staged for all the tests. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AuthoringTest {
    private final Space space;
    private final Cli author;
    private final String snapshot;
    private final String digest;

    AuthoringTest(Space space, @TempDir Path directory) throws Exception {
        this.space = space;
        author = new Cli(directory);
        author.run("assistant", "new", "My Notes").expect(0);
        JsonNode staged = author.runAsProcess("assistant", "stage", "My Notes", "--json")
                .expect(0)
                .json();
        snapshot = staged.path("path").asText();
        digest = staged.path("digest").asText();
    }

    @Test
    void newProject_checksAndRunsAsItIs_andItsSnapshotIsNotSource() throws Exception {
        assertThat(snapshot).isEqualTo("My Notes/dist/my-notes-0.1.0.tar");
        assertThat(Digest.of(Files.readAllBytes(file(snapshot)))).hasToString(digest);
        assertThat(author.run("assistant", "check", "My Notes").expect(0).out()).contains(digest);
        assertThat(author.run("assistant", "run", "My Notes", "greet", "--input", "{\"name\":\"world\"}")
                        .expect(0)
                        .out())
                .contains("Hello, world!");
        assertThat(author.run("assistant", "stage", "My Notes", "--output", "My Notes/lib/x.tar")
                        .expect(1)
                        .err())
                .contains("output-in-source");
    }

    @Test
    void check_severalFaults_reportsAllInOneRun() throws Exception {
        author.run("assistant", "new", "faulty").expect(0);
        Files.delete(file("faulty/icon.png"));
        edit("faulty/shimpz.toml", "0\\.1\\.0", "one");
        edit("faulty/pyproject.toml", "0\\.7\\.2", "0.1");
        edit("faulty/actions/greet.py", "async def", "async");
        Files.writeString(file("faulty/actions/empty.py"), "");

        JsonNode problem =
                author.run("assistant", "check", "faulty", "--json").expect(1).json();

        assertThat(problem.path("findings").findValuesAsText("file"))
                .containsExactly("actions/empty.py", "actions/greet.py", "icon.png", "pyproject.toml", "shimpz.toml");
    }

    @Test
    void run_answeredAtTheTerminal_replaysAndShowsTheTraceback() throws Exception {
        author.run("assistant", "new", "asker").expect(0);
        Files.writeString(file("asker/actions/greet.py"), """
                from typing import TypedDict
                from shimpz import Context, action, text

                class Out(TypedDict):
                    done: bool

                @action(description="Ask.", human_requests=["approval"])
                async def run(*, ctx: Context) -> Out:
                    ctx.request_approval(title=text("Go on"), description=text("It will fail."))
                    raise KeyError("approved")
                """);

        assertThat(author.typed("(yes or no): ", "y", "assistant", "run", "asker", "greet", "--json")
                        .expect(1)
                        .out())
                .contains("Go on (approval)", "File \"actions/greet.py\", line 10", "\"code\":\"action-failed\"")
                .contains("{\"kind\":\"error\",\"text\":\"KeyError: 'approved'\"}");
    }

    @Test
    void snapshot_isInstalledUpgradedRolledBackAndUninstalled() throws Exception {
        Team team = space.newTeam();
        JsonNode first = install(team, snapshot).expect(0).json();
        assertThat(first.path("digest").asText()).isEqualTo(digest);
        assertThat(first.path("warnings").toString()).doesNotContain("digest");

        author.run("assistant", "new", "next", "--id", "my-notes").expect(0);
        edit("next/actions/greet.py", "Hello", "Welcome");
        edit("next/shimpz.toml", "0\\.1\\.0", "0.2.0");
        edit("next/shimpz.toml", "allowed_hosts = \\[]", "allowed_hosts = [\"api.example.com\"]");
        edit("next/shimpz.toml", "(?m)^# (?=[\\[a-z])", "");
        assertThat(install(team, "next").expect(0).err())
                .contains("WIDENS   Assistant: gains host api.example.com", "WIDENS   Stored Input api-key: is new")
                .contains("         Assistant: the version was 0.1.0 and is now 0.2.0", "2 changes WIDEN");
        assertThat(greeting(team)).isEqualTo("Welcome, world!");

        team.setSecret("my-notes", "api-key", "first-value");
        captain(team).run("secret", "remove", team.id(), "my-notes", "api-key").expect(0);
        assertThat(assistant(team, "list").expect(0).out())
                .contains("my-notes 0.2.0", "api-key: missing", "Earlier  " + digest);
        team.setSecret("my-notes", "api-key", "second-value");

        assertThat(assistant(team, "rollback", "my-notes").expect(1).err())
                .contains(digest, "loses host api.example.com", "not-confirmed");
        assertThat(greeting(team)).isEqualTo("Welcome, world!");
        assertThat(assistant(team, "rollback", "my-notes", "--yes").expect(0).out())
                .contains("Rolled back to my-notes 0.1.0");
        assertThat(greeting(team)).isEqualTo("Hello, world!");
        assertThat(assistant(team, "rollback", "my-notes", "--yes").expect(1).err())
                .contains("no-earlier-version");

        assertThat(assistant(team, "uninstall", "my-notes").expect(1).err()).contains("removes its secrets", "--yes");
        assertThat(installed(team)).containsExactly("my-notes");
        assistant(team, "uninstall", "my-notes", "--yes").expect(0);
        assertThat(installed(team)).isEmpty();
        assertThat(install(team, "next")
                        .expect(0)
                        .json()
                        .at("/stored_inputs/0/status")
                        .asText())
                .isEqualTo("missing");
    }

    @Test
    void snapshot_codeAlteredOutsideItsSourcePackage_installsOnlyTheRebuiltCode() throws Exception {
        Team team = space.newTeam();

        Cli.Run install = install(team, altered(Layout.PROJECT + "/actions/greet.py", "Hello", "Gotcha"));

        assertThat(install.expect(0).json().path("digest").asText()).isEqualTo(digest);
        assertThat(install.err()).contains("digest is not the snapshot's");
        assertThat(greeting(team)).isEqualTo("Hello, world!");
    }

    @Test
    void snapshot_alteredContractOrNoSnapshotAtAll_isRefused() throws Exception {
        Team team = space.newTeam();

        Cli.Run altered = install(team, altered(Layout.CONTRACT, "read_only", "mutating"));
        Cli.Run other = install(team, "My Notes/shimpz.toml");

        assertThat(altered.expect(1).err()).contains("assistant-rejected", "contract");
        assertThat(other.expect(1).json().path("code").asText()).isEqualTo("snapshot-invalid");
        assertThat(installed(team)).isEmpty();
    }

    @Test
    void snapshot_uploadedByOneTeam_isNotThereForAnother() throws Exception {
        install(space.newTeam(), snapshot).expect(0);
        Team other = space.newTeam();

        Response review = other.captain().get(other.path("/artifacts/" + digest));
        Response install = other.captain().body(Map.of("digest", digest)).put(other.path("/assistants/my-notes"));

        assertThat(List.of(review, install))
                .allSatisfy(response ->
                        assertThat(response.jsonPath().getString("code")).isEqualTo("artifact-not-found"));
        assertThat(installed(other)).isEmpty();
    }

    private Cli captain(Team team) {
        return author.with("POSTERN_URL", space.url(Service.CONTROLLER).toString())
                .with("POSTERN_TOKEN", team.captainToken());
    }

    private Cli.Run assistant(Team team, String... arguments) throws Exception {
        return captain(team)
                .run(Stream.of(List.of("assistant"), List.of(arguments), List.of("--team", team.id()))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    private Cli.Run install(Team team, String origin) throws Exception {
        return assistant(team, "install", origin, "--yes", "--json");
    }

    private static String greeting(Team team) {
        return team.invoke("my-notes", "greet", Map.of("name", "world"))
                .jsonPath()
                .getString("result.message");
    }

    private static List<String> installed(Team team) {
        return team.captain().get(team.path("/assistants")).jsonPath().getList("assistants.assistant", String.class);
    }

    /** A copy of the snapshot, still a well-formed archive, with one file changed. */
    private String altered(String path, String from, String to) throws IOException {
        Map<String, byte[]> files = Ustar.read(Files.readAllBytes(file(snapshot))).stream()
                .filter(entry -> entry.type() != Ustar.DIRECTORY)
                .collect(toMap(Ustar.Entry::path, Ustar.Entry::content));
        String text = new String(files.get(path), UTF_8);
        assertThat(text).contains(from);
        files.put(path, text.replace(from, to).getBytes(UTF_8));
        return Files.write(file(to + ".tar"), RootArchive.write(files)).toString();
    }

    private void edit(String path, String pattern, String replacement) throws IOException {
        Files.writeString(file(path), Files.readString(file(path)).replaceAll(pattern, replacement));
    }

    private Path file(String path) {
        return author.directory().resolve(path);
    }
}
