package dev.postern.e2e.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Gitea;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.text.Percent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An agent works on a real Gitea through the official MCP client, with nothing but Gitea's own document. */
@UsesSpace
class GiteaImportTest {
    private OfficialClient client;

    @Test
    void agent_readsFiles_labels_branches_commits_opensAPullRequest_uploadsAndDownloads(
            Space space, @TempDir Path directory) throws Exception {
        OfficialClient.assumeInstalled();
        Gitea gitea = space.gitea();
        String repository = gitea.repository("imported");
        Map<String, String> files = Map.of(
                "src/auth/tokenizer.py",
                "pass\n",
                "docs/Getting Started.md",
                "# Café\n",
                "web/app/[id]/page.tsx",
                "export {}\n",
                "package-lock.json",
                "{\"a\": \"" + "é".repeat(350_000) + "\"}");
        files.forEach((path, text) -> gitea.api()
                .body(Map.of("content", Base64.getEncoder().encodeToString(text.getBytes(UTF_8))))
                .post(repository + "/contents/" + Percent.encode(path).replace("%2F", "/"))
                .then()
                .statusCode(201));
        Team team = space.newTeam();
        Imports imports = new Imports(team, directory);
        JsonNode report = imports.write(
                "gitea",
                gitea.url() + "/swagger.v1.json",
                "--base-url",
                "https://" + Gitea.HOST + "/api/v1",
                "--include-sensitive",
                "*");
        assertThat(report.path("imported").asDouble()
                        / report.path("operations").asInt())
                .as("%s", report)
                .isGreaterThanOrEqualTo(0.98);
        assertThat(imports.install(
                        "gitea",
                        gitea.token(),
                        "--pin",
                        "owner=acme",
                        "--pin",
                        "repo=imported",
                        "--feature",
                        "repo-get"))
                .contains("in these groups", "repository ", "sensitive");

        try (OfficialClient connected = new OfficialClient("typescript", "auto", team, directory)) {
            client = connected;
            assertThat(client.read().path("tools").toString())
                    .contains("gitea_repo-get\"", "postern-search-actions")
                    .doesNotContain("issue-add-label");
            assertThat(tool("postern-search-actions", "{'query':'add a label to an issue','limit':3}")
                            .findValuesAsText("action"))
                    .contains("issue-add-label");
            assertThat(tool("postern-describe-action", "{'action':'repo-get-raw-file'}")
                            .at("/input_schema/required"))
                    .hasToString("[\"filepath\"]");
            for (Map.Entry<String, String> file : files.entrySet()) {
                assertThat(text(read("repo-get-raw-file", "{'filepath':'" + file.getKey() + "'}")))
                        .isEqualTo(file.getValue());
            }
            long label = write("issue-create-label", "{'body':{'name':'good first issue','color':'#00aabb'}}")
                    .at("/body/id")
                    .asLong();
            write("issue-create-issue", "{'body':{'title':'Start here'}}");
            write("issue-add-label", "{'index':1,'body':{'labels':['good first issue']}}");
            assertThat(gitea.api().get(repository + "/issues/1").<List<String>>path("labels.name"))
                    .containsExactly("good first issue");
            write("issue-remove-label", "{'index':1,'id':" + label + "}");
            assertThat(gitea.api().get(repository + "/issues/1").<List<String>>path("labels"))
                    .isEmpty();
            write("repo-create-branch", "{'body':{'new_branch_name':'feature/x'}}");
            write("repo-create-file", "{'filepath':'docs/new note.md','body':{'branch':'feature/x','content':'aGk='}}");
            assertThat(read("repo-get-branch", "{'branch':'feature/x'}")
                            .at("/body/commit/message")
                            .asText())
                    .contains("new note.md");
            write("repo-create-pull-request", "{'body':{'head':'feature/x','base':'main','title':'A note'}}");
            assertThat(gitea.api().get(repository + "/pulls").<List<String>>path("head.ref"))
                    .containsExactly("feature/x");
            long release = write("repo-create-release", "{'body':{'tag_name':'v1'}}")
                    .at("/body/id")
                    .asLong();
            byte[] asset = new byte[5_000_000];
            new Random(1).nextBytes(asset);
            write(
                    "repo-create-release-attachment",
                    "{'id':" + release + ",'body':{'attachment':{'file_id':'"
                            + team.uploadFile("asset.zip", asset).path("id") + "'}}}");
            assertThat(gitea.api().get(repository + "/releases/" + release).<Integer>path("assets[0].size"))
                    .isEqualTo(asset.length);
            String archive = read("repo-get-archive", "{'archive':'feature/x.zip'}")
                    .at("/file/id")
                    .asText();
            try (ZipInputStream zip = new ZipInputStream(
                    team.brain().get(team.path("/files/" + archive)).asInputStream())) {
                assertThat(Stream.generate(() -> Unchecked.get(() -> Optional.ofNullable(zip.getNextEntry())))
                                .limit(100)
                                .flatMap(Optional::stream)
                                .map(ZipEntry::getName))
                        .contains("imported/docs/new note.md");
            }
            assertThat(client.call("postern-call-read", "{\"action\":\"repo-delete\"}")
                            .toString())
                    .contains("postern-call-write");
            team.rule("{'verdict':'deny','writes':true}");
            assertThat(tool("postern-search-actions", "{'query':'delete a repository'}")
                            .findValuesAsText("call_with"))
                    .containsOnly("postern-call-read");
            client.finish();
        }
    }

    private String text(JsonNode result) throws IOException {
        StringBuilder text =
                new StringBuilder(result.has("file") ? "" : result.path("body").asText());
        for (int offset = 0, reads = 0; result.has("file") && offset >= 0 && reads < 10; reads++) {
            JsonNode range = tool(
                    "postern-read-file",
                    "{'file_id':'" + result.at("/file/id").asText() + "','length':262144,'offset':" + offset + "}");
            text.append(range.path("text").asText());
            offset = range.path("next_offset").asInt(-1);
        }
        return text.toString();
    }

    private JsonNode read(String action, String input) throws IOException {
        return tool("postern-call-read", "{'action':'" + action + "','input':" + input + "}");
    }

    private JsonNode write(String action, String input) throws IOException {
        return tool("postern-call-write", "{'action':'" + action + "','input':" + input + "}");
    }

    private JsonNode tool(String name, String arguments) throws IOException {
        return Mcp.success(client.call(name, arguments.replace('\'', '"')));
    }
}
