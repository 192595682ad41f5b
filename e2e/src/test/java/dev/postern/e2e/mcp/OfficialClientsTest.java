package dev.postern.e2e.mcp;

import static dev.postern.e2e.mcp.Mcp.GET_RESULT;
import static dev.postern.e2e.mcp.Mcp.error;
import static dev.postern.e2e.mcp.Mcp.success;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The official clients, which check every message and each result's schema, using the GitHub example. */
@UsesSpace
class OfficialClientsTest {
    private static final String ISSUES = "/repos/acme/site/issues";
    private static final String ISSUE = """
            {"number": 7, "title": "Caf\\u00e9", "state": "open", "html_url": "https://github.com/acme/site/issues/7",
             "created_at": "2026-01-01T00:00:00Z", "updated_at": "2026-01-01T00:00:00Z"}""";

    private static Team team;
    private static Provider provider;

    @BeforeAll
    static void install(Space space) {
        OfficialClient.assumeInstalled();
        provider = space.provider();
        team = space.newTeamWithDefaults();
        team.install(Installation.current().root().resolve("examples/github"));
        team.setSecret("github", "github-token", "a token for the clients");
    }

    @ParameterizedTest
    @CsvSource({
        "python,     auto,       2026-07-28",
        "python,     legacy,     2025-11-25",
        "typescript, auto,       2026-07-28",
        "typescript, 2025-06-18, 2025-06-18",
        "typescript, v1,         2025-11-25"
    })
    void client_listsCallsReadsAnErrorAndSeesAnApprovedWriteComplete(
            String language, String mode, String revision, @TempDir Path directory) throws Exception {
        provider.reset();
        provider.on(ISSUES + "/7", Reply.json(200, ISSUE)).on(ISSUES, Reply.json(201, ISSUE));

        try (OfficialClient client = new OfficialClient(language, mode, team, directory)) {
            JsonNode offered = client.read();
            assertThat(offered.path("revision").asText()).isEqualTo(revision);
            assertThat(offered.path("instructions").asText()).contains("> Use list-issues to browse");
            assertThat(offered.path("tools"))
                    .map(tool -> tool.path("name").asText())
                    .containsExactly("github_create-issue", "github_get-issue", "github_list-issues", GET_RESULT);

            JsonNode issue = success(client.call("github_get-issue", inRepository("\"number\": 7")));
            assertThat(issue.path("title").asText()).isEqualTo("Café");
            assertThat(error(client.call("github_get-issue", inRepository("\"number\": 0"))))
                    .contains("/number: must be at least 1");
            assertThat(client.call("github_other", "{}").path("code").asInt()).isEqualTo(-32602);

            approveWrite(client, language + mode);
            client.finish();
        }
    }

    private static void approveWrite(OfficialClient client, String key) throws Exception {
        String write =
                inRepository("\"title\": \"Café\", \"body\": \"\", \"postern_idempotency_key\": \"" + key + "\"");
        JsonNode waiting = client.call("github_create-issue", write);
        assertThat(provider.requests(ISSUES)).isEmpty();

        new Mcp(team).answer(waiting, true).then().statusCode(200);

        String asAdvised = error(waiting).substring(error(waiting).lastIndexOf('{'));
        JsonNode created = success(client.call(GET_RESULT, asAdvised)).path("result");
        assertThat(created.path("number").asInt()).isEqualTo(7);
        assertThat(success(client.call("github_create-issue", write))).isEqualTo(created);
        assertThat(provider.requests(ISSUES)).hasSize(1);
    }

    private static String inRepository(String members) {
        return "{\"owner\": \"acme\", \"repo\": \"site\", " + members + "}";
    }
}
