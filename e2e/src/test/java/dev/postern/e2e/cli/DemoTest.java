package dev.postern.e2e.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Space;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void demoKeep_fromAnUnpackedArchive_showsEveryScene_servesMcp_andLeavesNothingBehind(@TempDir Path directory)
            throws Exception {
        Cli cli = new Cli(directory).with("JAVA_HOME", System.getProperty("java.home"));
        Path unpacked = unpackArchive(cli);
        Map<Path, Long> before = modificationTimes(unpacked);
        String home;
        try (Cli.Running demo = cli.start(List.of(unpacked + "/postern", "demo", "--keep"))) {
            String shown = demo.readThrough("./postern operation list demo");
            assertThat(shown)
                    .containsSubsequence(
                            "api-key",
                            "The countdown skips 7",
                            "github-token",
                            "POST   /repos/{owner}/{repo}/issues",
                            "sha256:",
                            "GET api.github.com: answered 200",
                            "The countdown skips 7",
                            "saw GET /repos/acme/rocket/issues, with the token",
                            "the call waits",
                            "approve it itself: refused",
                            "saw nothing",
                            "Add a parachute",
                            "saw POST /repos/acme/rocket/issues, with the token",
                            "GET api.github.com: refused, ",
                            "saw nothing",
                            "echoed a held secret",
                            "the Space's home is out of sight",
                            "no connection",
                            "saw nothing",
                            "brain may use",
                            "saw POST /repos/acme/rocket/issues",
                            "refused",
                            "saw nothing")
                    .doesNotContain("ghp_");
            home = shown.replaceFirst("(?s).*export POSTERN_HOME=(\\S+).*", "$1");
            writeThroughMcp(Cli.mcpServer(shown), cli.with("POSTERN_HOME", home));
        }
        assertThat(Path.of(home)).doesNotExist();
        assertThat(directory.resolve("home")).doesNotExist();
        // Root could write to a read-only folder too, so this is the proof that one would do.
        assertThat(modificationTimes(unpacked)).isEqualTo(before);
    }

    private static Path unpackArchive(Cli cli) throws Exception {
        String program =
                Installation.current().nativeServices().containsAll(List.of(Service.values())) ? "native" : "jvm";
        Path folder = Files.createDirectory(cli.directory().resolve("my downloads"));
        cli.execute("", List.of(Cli.ROOT + "/scripts/package.sh", program, "postern.tar.gz"))
                .expect(0);
        cli.execute("", List.of("tar", "-xf", "postern.tar.gz", "-C", folder.toString()))
                .expect(0);
        return folder.resolve("postern-" + Installation.VERSION);
    }

    private static Map<Path, Long> modificationTimes(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.collect(toMap(path -> path, path -> path.toFile().lastModified()));
        }
    }

    /** Follows the printed instructions: an agent writes, and a person answers in another terminal. */
    private static void writeThroughMcp(JsonNode server, Cli terminal) throws Exception {
        List<String> tools = mcp(server, "tools/list", Map.of())
                .path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asText())
                .toList();
        assertThat(tools).contains("github_create-issue", "github_get-issue");
        Map<String, Object> issue = Map.of("owner", "acme", "repo", "rocket", "title", "Count the bolts", "body", "");
        mcp(server, "tools/call", Map.of("name", "github_create-issue", "arguments", issue));

        String request = terminal.run("request", "list", "demo", "--json")
                .expect(0)
                .json()
                .at("/requests/0/id")
                .asText();
        terminal.run("request", "answer", "demo", request, "--approve").expect(0);

        Map<String, Object> fifth = Map.of("owner", "acme", "repo", "rocket", "number", 5);
        assertThat(mcp(server, "tools/call", Map.of("name", "github_get-issue", "arguments", fifth))
                        .path("structuredContent")
                        .toString())
                .contains("Count the bolts");
    }

    private static JsonNode mcp(JsonNode server, String method, Map<String, Object> params) {
        URI url = URI.create(server.path("url").asText());
        Response response = Space.request(url.resolve("/"))
                .header("Authorization", server.at("/headers/Authorization").asText())
                .header("MCP-Protocol-Version", "2025-06-18")
                .accept("application/json, text/event-stream")
                .body(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params))
                .post(url.getPath());
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(200);
        return StrictJson.parse(response.asByteArray()).path("result");
    }
}
