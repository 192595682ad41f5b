package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.admission.Narrowing;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A narrowing through upgrades and a rollback, as a Captain sees it at the terminal. */
@UsesSpace
class NarrowingCommandsTest {
    private static final Fixture DESK = Fixture.resource("desk");

    private final Space space;
    private final Team team;

    NarrowingCommandsTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
    }

    @Test
    void upgrade_keepsTheNarrowingUntilCleared_andRollbackRestoresIt(@TempDir Path directory) throws Exception {
        team.install(DESK, new Narrowing(Optional.of(List.of("find-note", "survey")), true, List.of("find-note")));
        DESK.file("lib/more.py", "").write(directory.resolve("next"));
        Cli cli = new Cli(directory)
                .with("POSTERN_URL", space.url(Service.CONTROLLER).toString())
                .with("POSTERN_TOKEN", team.captainToken());

        assertThat(assistant(cli, "install", "next", "--yes").expect(0).out())
                .contains(
                        "Only     find-note, survey",
                        "Hidden   survey",
                        "may no longer send POST, unless you allow it again (--allow-post find-note)");
        assertThat(actions()).containsExactly("find-note");
        assertThat(team.captain()
                        .get(team.path("/assistants"))
                        .<List<String>>path("assistants[0].narrowing.allow_post"))
                .isEmpty();

        assertThat(assistant(cli, "install", "next", "--yes", "--clear-narrowing", "--only", "survey", "weigh")
                        .expect(0)
                        .out())
                .contains(
                        "WIDENS   Action weigh: is no longer hidden",
                        "WIDENS   Limits: read only (--read-only) is lifted");
        assertThat(actions()).containsExactly("survey", "weigh");

        assertThat(assistant(cli, "rollback", "desk", "--yes").expect(0).out())
                .containsSubsequence(
                        "Narrowing that will apply", "allowed for find-note", "Rolled back", "allowed for find-note");
        assertThat(actions()).containsExactly("find-note");
    }

    private Cli.Run assistant(Cli cli, String... arguments) throws Exception {
        return cli.run(Stream.of(List.of("assistant"), List.of(arguments), List.of("--team", team.id()))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private List<String> actions() {
        return team.brain().get(team.path("/actions")).path("actions.action");
    }
}
