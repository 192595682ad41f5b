package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tokens, factors and settings from the command line. */
@UsesSpace
class AccessCommandsTest {
    private final Space space;
    private final Cli operator;

    AccessCommandsTest(Space space, @TempDir Path directory) {
        this.space = space;
        operator = new Cli(directory)
                .with("POSTERN_URL", space.url(Service.CONTROLLER).toString())
                .with("POSTERN_TOKEN", space.operatorToken());
    }

    @Test
    void token_createdRotatedAndRevoked_worksOnlyWhileItIsCurrent() throws Exception {
        String team = space.newTeamId();
        String first = brainToken(team, operator.run("team", "create", team));
        JsonNode created = operator.run("token", "create", team, "brain", "--json")
                .expect(0)
                .json();
        String id = created.path("id").asText();
        String second = created.path("token").asText();
        assertThat(operator.run("token", "list", team).expect(0).out())
                .contains(id, "captain")
                .doesNotContain(first, second);

        String third = brainToken(team, operator.run("token", "rotate", team, id));
        assertThat(statuses(team, first, second, third)).containsExactly(200, 403, 200);

        assertThat(operator.run("token", "revoke", team, third).expect(2).err()).doesNotContain(third);
        operator.run("token", "revoke", team, id).expect(0);
        assertThat(statuses(team, first, third)).containsExactly(200, 403);
    }

    @Test
    void passkey_linkedRemovedAndReset_letsInOnlyTheCurrentOnes() throws Exception {
        Team team = space.newTeam();
        assertThat(operator.run("passkey", "list", team.id()).expect(0).out()).contains("No passkey");
        Captain first = enrolBy(team, "passkey", "link", team.id());
        String id = operator.run("passkey", "list", team.id(), "--json")
                .json()
                .at("/passkeys/0/id")
                .asText();
        Captain second = enrolBy(team, "passkey", "link", team.id());

        operator.run("passkey", "remove", team.id(), id).expect(0);
        assertThat(first.signIn().statusCode()).isEqualTo(403);
        assertThat(second.signIn().statusCode()).isEqualTo(200);

        Captain third = enrolBy(team, "passkey", "reset", team.id(), "--yes");
        assertThat(second.signIn().statusCode()).isEqualTo(403);
        assertThat(third.signIn().statusCode()).isEqualTo(200);
    }

    private Captain enrolBy(Team team, String... command) throws Exception {
        Captain captain = new Captain(space, team, new Authenticator(space.adminOrigin(), "EC"));
        captain.enrol(operator.run(command)
                        .expect(0)
                        .out()
                        .replaceFirst("(?s).* ", "")
                        .strip())
                .then()
                .statusCode(200);
        return captain;
    }

    @Test
    void factorTotp_repeated_doesNotReplaceTheKey() throws Exception {
        String team = space.newTeam().id();

        assertThat(operator.run("factor", "totp", team).expect(0).out()).contains("otpauth://totp/");
        assertThat(operator.run("factor", "totp", team).expect(1).err()).contains("--replace", "--reset");
        assertThat(operator.run("factor", "list", team).expect(0).out()).isEqualTo("totp\n");
    }

    @Test
    void teamSettings_changesOnlyWhatIsWellGiven() throws Exception {
        Team team = space.newTeam();

        operator.run("team", "settings", team.id(), "--locale", "fr", "--confirm-mutating", "yes")
                .expect(2);
        assertThat(operator.run("team", "settings", team.id(), "--confirm-mutating", "true", "--json")
                        .expect(0)
                        .json())
                .hasToString(
                        "{\"locale\":\"en\",\"confirm_mutating\":true,\"request_lifetime\":\"default\",\"keep_inputs\":true,\"paused\":false}");
    }

    /** The token in the MCP configuration that the command printed. */
    private String brainToken(String team, Cli.Run run) {
        JsonNode server = Cli.mcpServer(run.expect(0).out());
        assertThat(server.path("type").asText()).isEqualTo("http");
        assertThat(server.path("url").asText()).isEqualTo(space.url(Service.CONTROLLER) + "/v1/teams/" + team + "/mcp");
        return server.at("/headers/Authorization").asText().substring("Bearer ".length());
    }

    private Stream<Integer> statuses(String team, String... tokens) {
        return Stream.of(tokens)
                .map(token -> Space.request(space.url(Service.CONTROLLER), token)
                        .get("/v1/teams/" + team + "/actions")
                        .statusCode());
    }
}
