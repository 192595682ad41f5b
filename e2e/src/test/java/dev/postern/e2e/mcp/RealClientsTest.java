package dev.postern.e2e.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the clients that people use really do. */
@UsesSpace
class RealClientsTest {
    @ParameterizedTest
    @CsvSource({"auto, false", "2025-06-18, false", "auto, true", "2025-06-18, true"})
    void officialClient_callsATool_andIsToldOfAnInstall_alsoThroughTheBridge(
            String mode, boolean bridged, Space space, @TempDir Path directory) throws Exception {
        OfficialClient.assumeInstalled();
        Team team = space.newTeam();
        Map<String, String> variables = new HashMap<>(
                Map.of("WATCH", "yes", "POSTERN_URL", team.controller().toString()));
        Installation own = Installation.current();
        if (bridged) {
            variables.put(
                    "BRIDGE",
                    StrictJson.strings(List.of(
                                    Installation.java(),
                                    own.options("cli"),
                                    "-Dpostern.root=" + own.root(),
                                    "-jar",
                                    own.root() + "/cli/target/postern.jar",
                                    "mcp",
                                    "stdio",
                                    team.id()))
                            .toString());
        }
        try (OfficialClient client = new OfficialClient("typescript", mode, team, directory, variables)) {
            assertThat(client.read().path("tools").findValuesAsText("name")).doesNotContain("forge_read");
            // The stream opens beside the handshake, so a change may come too early for it.
            Thread.sleep(2_000);

            Forge.install(team);

            assertThat(client.read().path("changed").toString()).contains("forge_read");
            assertThat(Mcp.success(client.call("forge_read", "{\"repo\":\"a/b\"}"))
                            .has("text"))
                    .isTrue();
            client.finish();
        }
    }

    @Test
    void config_fitsEachClient_andTheBridgeNeverUsesTheOperatorsToken(Space space, @TempDir Path directory)
            throws Exception {
        Team team = space.newTeam();
        Cli cli = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", space.operatorToken());
        Map<String, String> tokenAt = Map.of(
                "claude-code",
                "/mcpServers/postern/headers/Authorization",
                "Claude Desktop",
                "/mcpServers/postern/env/POSTERN_TOKEN",
                "cursor",
                "/mcpServers/postern/headers/Authorization",
                "vs-code",
                "/servers/postern/headers/Authorization",
                "codex",
                "/mcp_servers/postern/http_headers/Authorization",
                "gemini-cli",
                "/mcpServers/postern/headers/Authorization");

        for (Map.Entry<String, String> client : tokenAt.entrySet()) {
            String token = cli.run("mcp", "config", team.id(), "--client", client.getKey(), "--json")
                    .expect(0)
                    .json()
                    .requiredAt(client.getValue())
                    .asText()
                    .replace("Bearer ", "");
            assertThat(new Mcp(new Team(team.controller(), team.id(), "", token)).tools())
                    .containsKey(Mcp.GET_RESULT);
        }
        assertThat(cli.run("mcp", "config", team.id(), "--client", "codex")
                        .expect(0)
                        .out())
                .startsWith("[mcp_servers.postern]\nurl = \"http")
                .contains("http_headers = { Authorization = \"Bearer ");
        assertThat(cli.run("mcp", "config", team.id(), "--client", "gemini", "--oauth")
                        .expect(0)
                        .out())
                .contains("httpUrl")
                .doesNotContain("Bearer");
        assertThat(cli.with("POSTERN_TOKEN", "")
                        .run("mcp", "stdio", team.id())
                        .expect(2)
                        .err())
                .contains("POSTERN_TOKEN");
        assertThat(cli.with("POSTERN_TOKEN", team.captainToken())
                        .piped(
                                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\nnonsense\n",
                                "mcp",
                                "stdio",
                                team.id())
                        .out())
                .contains("captain token may not", "-32700");
    }

    @Test
    void emptyOptionalArguments_countAsAbsent_andAWarningSurvivesInTheStructuredContent(
            Space space, @TempDir Path directory) throws Exception {
        Team team = Forge.install(space.newTeam());
        Imports imports = new Imports(team, directory);
        imports.write("issues", Installation.current().root() + "/examples/issues.openapi.yaml");
        imports.install("issues", Messenger.KEY);
        Mcp mcp = new Mcp(team);

        Mcp.success(mcp.call("forge_comment", Map.of("repo", "a/b", "body", "", "postern_idempotency_key", "")));
        Mcp.success(mcp.call(Mcp.UPLOAD, Map.of("name", "a.txt", "text", "x", "base64", "")));
        Mcp.success(mcp.call("issues_list-issues", Map.of("owner", "a", "repo", "b", "postern_fields", "")));
        try (OfficialClient client = new OfficialClient("python", "auto", team, directory)) {
            client.read();
            assertThat(client.call("forge_tidy", "{\"paths\":[\"a/b/nowhere\"]}")
                            .at("/structuredContent/postern_warning")
                            .asText())
                    .contains("Not every provider call was answered", "refused");
        }
    }

    @Test
    void longGuidance_movesFromTheInstructionsToATool(Space space, @TempDir Path directory) throws Exception {
        Team team = space.newTeam();
        Imports imports = new Imports(team, directory);
        imports.write("issues", Installation.current().root() + "/examples/issues.openapi.yaml");
        Path settings = imports.project("issues").resolve("postern.toml");
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replaceFirst("# guidance.*", "guidance = \"" + "Be brief. ".repeat(300) + "The end.\""));
        imports.install("issues", Messenger.KEY);
        Mcp mcp = new Mcp(team);

        assertThat(mcp.send("initialize", Map.of("protocolVersion", "2025-06-18"))
                        .at("/result/instructions")
                        .asText())
                .hasSizeLessThan(2_048)
                .startsWith("Postern runs")
                .contains("postern-get-guidance");
        assertThat(Mcp.success(mcp.call("postern-get-guidance", Map.of("assistant", "issues")))
                        .path("guidance")
                        .asText())
                .endsWith("The end.");
    }
}
