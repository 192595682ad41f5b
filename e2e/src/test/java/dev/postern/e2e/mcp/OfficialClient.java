package dev.postern.e2e.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One of the official MCP clients as a process, connected to a Team as its Brain. */
public final class OfficialClient implements AutoCloseable {
    private static final String INSTALLED = System.getenv("POSTERN_MCP_CLIENTS");

    private final Process process;
    private final BufferedReader output;
    private final Path errors;

    OfficialClient(String language, String mode, Team team, Path directory) throws IOException {
        this(language, mode, team, directory, Map.of());
    }

    /** {@code variables} are those that the drivers describe. */
    public OfficialClient(String language, String mode, Team team, Path directory, Map<String, String> variables)
            throws IOException {
        Path drivers = Installation.current().root().resolve("e2e/src/test/clients");
        boolean python = language.equals("python");
        errors = directory.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(
                        python ? INSTALLED + "/python/bin/python" : "node",
                        drivers.resolve(python ? "client.py" : "client.mjs").toString(),
                        team.controller() + team.path("/mcp"),
                        mode)
                .redirectError(errors.toFile());
        builder.environment().put("POSTERN_TOKEN", team.brainToken());
        builder.environment().put("no_proxy", team.controller().getHost());
        builder.environment().putAll(variables);
        process = builder.start();
        output = process.inputReader(UTF_8);
        // Turns a hang into the end of its output.
        CompletableFuture.delayedExecutor(3, MINUTES).execute(process::destroyForcibly);
    }

    static void assumeInstalled() {
        String reason = "needs the official MCP clients in POSTERN_MCP_CLIENTS, which ./postern test provides";
        assumeTrue(INSTALLED != null || "true".equals(System.getenv("CI")), reason);
        assertThat(INSTALLED).as(reason).isNotNull();
    }

    /** First the revision, the instructions and the tools; after that, each call's result. */
    public JsonNode read() throws IOException {
        String line = output.readLine();
        assertThat(line).as("a line, after:%n%s", Files.readString(errors)).isNotNull();
        return StrictJson.parse(line);
    }

    public JsonNode call(String tool, String arguments) throws IOException {
        ObjectNode call = StrictJson.object().put("name", tool).set("arguments", StrictJson.parse(arguments));
        process.getOutputStream().write(StrictJson.line(call));
        process.getOutputStream().flush();
        return read();
    }

    public void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Disconnects, and checks that the client had nothing to complain of. */
    void finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        int status = process.waitFor();
        assertThat(Files.readString(errors)).isEmpty();
        assertThat(status).isZero();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
