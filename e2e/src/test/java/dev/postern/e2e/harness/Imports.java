package dev.postern.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Imports a document for a Team on the command line, and installs it. */
public record Imports(Team team, Path directory) {
    public Cli cli() {
        return new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", team.captainToken());
    }

    /** Returns what {@code --json} printed. */
    public JsonNode write(String id, String document, String... options) throws Exception {
        return cli().run(Stream.concat(
                                Stream.of(
                                        "assistant",
                                        "import",
                                        document,
                                        project(id).toString(),
                                        "--json"),
                                Stream.of(options))
                        .toArray(String[]::new))
                .expect(0)
                .json();
    }

    /** The same for an MCP server. */
    public JsonNode wrap(String id, String server, String... options) throws Exception {
        return cli().run(Stream.concat(
                                Stream.of(
                                        "assistant", "wrap", server, project(id).toString(), "--json"),
                                Stream.of(options))
                        .toArray(String[]::new))
                .expect(0)
                .json();
    }

    /** Returns the review. */
    public String install(String id, String secret, String... options) throws Exception {
        String review = cli().run(Stream.concat(
                                Stream.of("assistant", "install", project(id).toString(), "--team", team.id(), "--yes"),
                                Stream.of(options))
                        .toArray(String[]::new))
                .expect(0)
                .out();
        team.setSecret(id, "api-key", secret);
        return review;
    }

    public Path project(String id) {
        return directory.resolve(id);
    }
}
