package dev.postern.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What each MCP client is given to make it a Team's Brain. */
public enum ClientConfiguration {
    CLAUDE_CODE("Claude Code", ".mcp.json in your project"),
    CLAUDE_DESKTOP("Claude Desktop", "claude_desktop_config.json"),
    CURSOR("Cursor", "~/.cursor/mcp.json"),
    VSCODE("VS Code", ".vscode/mcp.json in your project"),
    CODEX("Codex", "~/.codex/config.toml"),
    GEMINI("Gemini CLI", "~/.gemini/settings.json");

    public final String title;
    public final String file;

    ClientConfiguration(String title, String file) {
        this.title = title;
        this.file = file;
    }

    /** Letter case and punctuation do not matter, and a client's title will do. */
    public static ClientConfiguration named(String name) {
        UnaryOperator<String> bare = text -> text.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        return Stream.of(values())
                .filter(client ->
                        Stream.of(client.name(), client.title).map(bare).anyMatch(bare.apply(name)::equals))
                .findFirst()
                .orElseThrow(() -> new InvalidValueException("--client must be one of "
                        + Stream.of(values()).map(ClientConfiguration::id).toList()));
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Without a token, the client signs in with OAuth. {@code program} is {@code postern}, for a client whose file takes only commands. */
    public ObjectNode toJson(URI mcpUrl, Optional<Secret> token, String program) {
        ObjectNode json = StrictJson.object();
        ObjectNode server = json.putObject(this == VSCODE ? "servers" : this == CODEX ? "mcp_servers" : "mcpServers")
                .putObject("postern");
        if (this == CLAUDE_DESKTOP) {
            String[] parts = mcpUrl.toString().split("/v1/teams/|/mcp$", -1);
            server.put("command", program)
                    .putArray("args")
                    .add("mcp")
                    .add("stdio")
                    .add(parts[1]);
            server.putObject("env")
                    .put("POSTERN_URL", parts[0])
                    .put("POSTERN_TOKEN", token.orElseThrow().reveal());
            return json;
        }
        if (this == CLAUDE_CODE || this == VSCODE) {
            server.put("type", "http");
        }
        server.put(this == GEMINI ? "httpUrl" : "url", mcpUrl.toString());
        token.ifPresent(brain -> server.putObject(this == CODEX ? "http_headers" : "headers")
                .put("Authorization", "Bearer " + brain.reveal()));
        return json;
    }

    /** As its file has it. */
    public String toText(URI mcpUrl, Optional<Secret> token, String program) {
        ObjectNode json = toJson(mcpUrl, token, program);
        JsonNode server = json.at("/mcp_servers/postern");
        return this != CODEX
                ? json.toPrettyString()
                : "[mcp_servers.postern]\nurl = " + server.path("url")
                        + token.map(brain -> "\nhttp_headers = { Authorization = "
                                        + server.at("/http_headers/Authorization") + " }")
                                .orElse("");
    }
}
