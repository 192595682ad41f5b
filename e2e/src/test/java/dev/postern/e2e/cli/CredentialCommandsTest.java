package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.e2e.cli.Cli.Turn;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code postern credential} as a Captain, against the shared Space and its S3 server. */
@UsesSpace
class CredentialCommandsTest {
    private final Space space;
    private final Team team;
    private final Cli cli;

    CredentialCommandsTest(Space space, @TempDir Path directory) {
        this.space = space;
        team = space.newTeam();
        cli = new Cli(directory)
                .with("POSTERN_URL", space.url(Service.CONTROLLER).toString())
                .with("POSTERN_TOKEN", team.captainToken());
    }

    @Test
    void set_fromStandardInput_isCreatedOnceVerifiedRotatedAndRemoved() throws Exception {
        Map<String, String> first = space.s3().newKey();
        Cli.Run created = cli.piped(json(first), "credential", "create", team.id(), "--label", "Reports", "--json");
        String id = created.expect(0).json().path("id").asText();
        String key = created.err().strip().replaceFirst(".*--idempotency-key ", "");
        assertThat(cli.piped(
                                json(first),
                                "credential",
                                "create",
                                team.id(),
                                "--label=Reports",
                                "--idempotency-key",
                                key)
                        .expect(0)
                        .out())
                .contains(id);

        space.s3().revoke(first);
        assertThat(cli.run("credential", "verify", team.id(), id).expect(1).out())
                .contains("is invalid");
        assertThat(cli.piped(json(first), "credential", "rotate", team.id(), id)
                        .expect(1)
                        .err())
                .contains("The provider refused the credential. [credential-refused]");

        JsonNode rotated = cli.piped(json(space.s3().newKey()), "credential", "rotate", team.id(), id, "--json")
                .expect(0)
                .json();
        assertThat(rotated.path("generation").asInt()).isEqualTo(2);
        assertThat(cli.run("credential", "verify", team.id(), id).expect(0).out())
                .contains("is valid");
        assertThat(cli.run("credential", "remove", team.id(), id, "--generation", "1")
                        .expect(1)
                        .err())
                .contains("[conflict]");
        assertThat(cli.run("credential", "list", team.id()).expect(0).out())
                .containsPattern(id + " +Reports +s3-access-key +2")
                .hasLineCount(2);

        cli.run("credential", "remove", team.id(), id).expect(0);
        assertThat(cli.run("credential", "remove", team.id(), id).expect(1).err())
                .contains("[not-found]");
    }

    @Test
    void create_atATerminal_asksAgainAfterAMistake_andShowsNoSecret() throws Exception {
        Map<String, String> key = space.s3().newKey();
        List<Turn> dialogue = List.of(
                new Turn("Account ID: ", key.get("account_id")),
                new Turn("Bucket name: ", key.get("bucket")),
                new Turn("Access key ID (not shown): ", key.get("access_key_id")),
                new Turn("Secret access key (not shown): ", "too-short"),
                new Turn("Secret access key (not shown): ", key.get("secret_access_key")),
                new Turn("Jurisdiction (optional): ", ""));

        assertThat(cli.typed(dialogue, "credential", "create", team.id())
                        .expect(0)
                        .out())
                .contains("It must have 64 characters.", key.get("bucket"), "Stored credential set")
                .doesNotContain("too-short", key.get("access_key_id"), key.get("secret_access_key"));
    }

    @Test
    void services_areListedForACaptainOnly_andAnUnlistedOneIsRefused() throws Exception {
        assertThat(cli.run("credential", "services", team.id()).expect(0).out())
                .containsPattern("postern-credential +\\S+ +managed-or-byok +healthy");
        assertThat(cli.with("POSTERN_TOKEN", team.brainToken())
                        .run("credential", "services", team.id(), "--json")
                        .expect(1)
                        .json()
                        .path("status")
                        .asInt())
                .isEqualTo(403);
        assertThat(cli.run("credential", "list", team.id(), "--service", "absent")
                        .expect(1)
                        .err())
                .contains("no such Service", "postern-credential");
    }

    private static String json(Map<String, String> values) {
        ObjectNode object = StrictJson.object();
        values.forEach(object::put);
        return object.toString();
    }
}
