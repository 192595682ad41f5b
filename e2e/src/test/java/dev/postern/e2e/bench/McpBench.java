package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.e2e.harness.Daemon;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One credentialed GET over MCP: as an imported Action, and through FastMCP's server for the same document. */
final class McpBench implements AutoCloseable {
    private static final String DOCUMENT = """
{"openapi": "3.1.0", "info": {"title": "Users", "version": "1"}, "paths": {"/v1/users/{user}": {"get": {
  "operationId": "show", "responses": {"200": {"description": "The user."}},
  "parameters": [{"name": "user", "in": "path", "required": true, "schema": {"type": "string"}}]}}}}""";
    private static final String HEADERS =
            "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2025-06-18";

    private final int port = Daemon.freePort();
    private final Team team;
    private final Daemon fastMcp;

    McpBench(Stage stage, Nginx nginx, String python, Path directory) throws Exception {
        String document =
                Files.writeString(directory.resolve("users.json"), DOCUMENT).toString();
        team = stage.newTeam();
        Imports imports = new Imports(team, directory);
        imports.write("users", document, "--base-url", Nginx.HOST);
        imports.install("users", Nginx.KEY);
        fastMcp = Daemon.start(
                port,
                directory.resolve("fastmcp.log"),
                "env",
                "FASTMCP_CHECK_FOR_UPDATES=off",
                python,
                Installation.current().root() + "/e2e/src/test/clients/fastmcp_server.py",
                document,
                nginx.providerUrl(),
                directory + "/ca.pem",
                Nginx.KEY,
                Integer.toString(port));
    }

    Load.Callers ours() {
        return Load.sending(
                team.controller().getPort(),
                List.of(call(team.path("/mcp"), "Authorization: Bearer " + team.brainToken(), "users_show")),
                "Marker");
    }

    /** Each caller has a session, which is faster there than a request without one. */
    Load.Callers theirs() {
        return number -> {
            Wire wire = new Wire(port);
            wire.send(
                    message(
                            "/mcp",
                            HEADERS,
                            "'id':1,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'bench','version':'1'}}"),
                    "result");
            String session = wire.header("mcp-session-id:").orElseThrow();
            wire.send(message("/mcp", HEADERS + "\r\n" + session, "'method':'notifications/initialized'"), "");
            byte[] request = call("/mcp", session, "show");
            return new Load.Caller(() -> wire.send(request, "Marker"), wire);
        };
    }

    @Override
    public void close() {
        fastMcp.close();
    }

    private static byte[] call(String path, String header, String tool) {
        return message(
                path,
                HEADERS + "\r\n" + header,
                "'id':2,'method':'tools/call','params':{'name':'" + tool + "','arguments':{'user':'me'}}");
    }

    private static byte[] message(String path, String headers, String members) {
        return Wire.request(
                "POST",
                path,
                headers,
                ("{'jsonrpc':'2.0'," + members + "}").replace('\'', '"').getBytes(UTF_8));
    }
}
