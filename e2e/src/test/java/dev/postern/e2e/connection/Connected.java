package dev.postern.e2e.connection;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Team;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A Team with an imported Assistant, {@code api}, whose Actions read and write any path of one host. */
public record Connected(Team team, Imports imports, String host) {
    private static final String DOCUMENT = """
      openapi: 3.1.0
      paths:
        /{path}:
          get: {operationId: read, parameters: [{name: prefix, in: query}]}
          put: {operationId: write, requestBody: {content: {text/plain: {}}}}
      """;

    public static Connected to(String host, Team team, Path directory) throws Exception {
        Imports imports = new Imports(team, Files.createTempDirectory(directory, "team"));
        imports.write(
                "api",
                Files.writeString(imports.directory().resolve("api.yaml"), DOCUMENT)
                        .toString(),
                "--base-url",
                host);
        return new Connected(team, imports, host);
    }

    Cli.Run create(String kind, String input) throws Exception {
        return cli().piped(input, "connection", "create", team.id(), "shared", "--host", host, "--kind", kind);
    }

    /** Creates the connection {@code shared}, and binds it. */
    Connected with(String kind, Map<String, ?> values) throws Exception {
        ObjectNode json = StrictJson.object();
        values.forEach(json::putPOJO);
        return with(kind, json.toString());
    }

    /** The same, with the values as the command reads them. */
    public Connected with(String kind, String input) throws Exception {
        create(kind, input).expect(0);
        install(imports.project("api"), "api-key=shared").expect(0);
        return this;
    }

    Cli.Run install(Path project, String binding) throws Exception {
        return cli().run("assistant", "install", project.toString(), "--team", team.id(), "--yes", "--bind", binding);
    }

    Cli.Run verify(String... options) throws Exception {
        return cli().run(Stream.concat(Stream.of("connection", "verify", team.id(), "shared"), Stream.of(options))
                .toArray(String[]::new));
    }

    public Response read(String path) {
        return team.invoke("api", "read", Map.of("path", path));
    }

    Cli cli() {
        return imports.cli();
    }
}
