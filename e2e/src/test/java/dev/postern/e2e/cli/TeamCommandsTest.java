package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Captain's commands, pointed at the shared Space with POSTERN_URL and POSTERN_TOKEN. */
@UsesSpace
class TeamCommandsTest {
    private static final String SEARCH = """
            from typing import TypedDict
            from shimpz import Context, action

            class Answer(TypedDict):
                text: str

            @action(description="Search.", effect="read_only", stored_inputs=["key"], human_requests=["input:password"])
            async def run(path: str, *, ctx: Context) -> Answer:
                await ctx.fetch("POST", "https://api.example.com" + path)
                return {"text": "\\x1b[2J\\x9b"}
            """;
    private static final Fixture FINDER = Fixture.named("finder", "api.example.com")
            .storedInput("key", "api.example.com", """
                    header = "X-Key"
                    routes = [{ method = "POST", path = "/cli/search" }]
                    """)
            .action("search", SEARCH);

    private final Space space;
    private final Team team;
    private final Cli cli;

    TeamCommandsTest(Space space, @TempDir Path directory) {
        this.space = space;
        team = space.newTeam();
        cli = new Cli(directory)
                .with("POSTERN_URL", space.url(Service.CONTROLLER).toString())
                .with("POSTERN_TOKEN", team.captainToken());
        FINDER.write(directory.resolve("finder"));
    }

    @Test
    void install_needsAYes() throws Exception {
        String[] install = {"assistant", "install", "finder", "--team", team.id()};

        assertThat(cli.piped("y\n", install).expect(1).err()).contains("POST   /cli/search", "--yes");
        assertThat(cli.typed("[y/N]", "", install).expect(1).out()).contains("nothing was installed");
        assertThat(actions()).isEmpty();

        assertThat(cli.typed("[y/N]", "y", install).expect(0).out())
                .contains("secret set " + team.id() + " finder key");
        assertThat(actions()).containsExactly("search");
    }

    @Test
    void installSetAndInvoke_keepTheSecretAndControlCharactersOffTheScreen() throws Exception {
        Cli.Run install = cli.run(
                "assistant", "install", "finder", "--team", team.id(), "--yes", "--allow-post", "search", "--json");
        assertThat(install.expect(0).json().path("digest"))
                .isEqualTo(cli.run("assistant", "check", "finder", "--json")
                        .expect(0)
                        .json()
                        .path("digest"));

        Cli.Run set = cli.typed("not shown", "typed-value", "secret", "set", team.id(), "finder", "key");
        assertThat(set.expect(0).out()).doesNotContain("typed-value");

        Cli.Run found =
                cli.piped("{\"path\":\"/cli/search\"}", "invoke", team.id(), "finder", "search", "--input", "-");
        assertThat(found.expect(0).out()).contains("\\u001B[2J\\u009b");
        assertThat(space.provider().requests("/cli/search"))
                .singleElement()
                .satisfies(request -> assertThat(request.header("x-key")).contains("typed-value"));

        Cli.Run refused = cli.run("invoke", team.id(), "finder", "search", "--input", "{\"path\":\"/cli/other\"}");
        assertThat(refused.expect(1).err()).contains("action-failed", "POST api.example.com: refused, ");
        assertThat(refused.out()).isEmpty();
    }

    @Test
    void install_mistake_showsTheSpacesFindings() throws Exception {
        FINDER.action("search", SEARCH.replace("-> Answer:", "-> Answer"))
                .write(cli.directory().resolve("finder"));

        assertThat(cli.run("assistant", "install", "finder", "--team", team.id(), "--yes")
                        .expect(1)
                        .err())
                .contains("actions/search.py:8");
    }

    @Test
    void teamCreate_withACaptainsToken_isRefused() throws Exception {
        Cli.Run create = cli.run("team", "create", space.newTeamId(), "--json").expect(1);

        assertThat(create.json().path("status").asInt()).isEqualTo(403);
    }

    @Test
    void teamDelete_needsTheOperatorAndAYes_andCanBeRepeated() throws Exception {
        Cli operator = cli.with("POSTERN_TOKEN", space.operatorToken());

        cli.run("team", "delete", team.id(), "--yes").expect(1);
        assertThat(operator.run("team", "delete", team.id()).expect(1).err()).contains("nothing was deleted", "--yes");
        assertThat(actions()).isEmpty();

        operator.typed("[y/N]", "y", "team", "delete", team.id()).expect(0);
        team.captain().get(team.path("/actions")).then().statusCode(403);
        assertThat(operator.run("team", "delete", team.id(), "--yes", "--json")
                        .expect(0)
                        .json()
                        .path("status")
                        .asText())
                .isEqualTo("deleted");
    }

    @Test
    void keyRotate_withAUrl_resealsAndEditsNoFile() throws Exception {
        Cli operator = cli.with("POSTERN_TOKEN", space.operatorToken())
                .with("POSTERN_HOME", space.home().directory().toString());
        Path keys = space.home().keysFile(Service.CREDENTIAL);
        byte[] before = Files.readAllBytes(keys);

        assertThat(operator.run("key", "rotate").expect(0).out()).contains("No key was added");
        operator.run("key", "rotate", "--drop-old").expect(2);
        assertThat(keys).hasBinaryContent(before);
    }

    private List<String> actions() {
        return team.brain().get(team.path("/actions")).jsonPath().getList("actions.action", String.class);
    }
}
