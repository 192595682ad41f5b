package dev.postern.e2e.chaos;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Imports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.random.RandomGenerator;

/** What every Team of a run has installed. Each reads and writes the same entries, with a credential of its own. */
enum Assistant {
    /** Python, with a Stored Input. */
    LEDGER,
    /** Imported, and bound to a connection that holds a token. */
    IMPORTED,
    /** Imported, and bound to a connection that mints its tokens. */
    MINTED,
    /** A Node.js MCP server, with a Stored Input. */
    WRAPPED;

    private static final String DOCUMENT = """
openapi: 3.1.0
paths:
  /entries:
    parameters: [{name: call, in: query}]
    get: {operationId: read}
    post: {operationId: write, requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object}}}}}
""";

    /** Most calls start no process, as most of a real Space's do not. */
    static Assistant draw(RandomGenerator random) {
        int draw = random.nextInt(500);
        return draw == 0 ? WRAPPED : draw < 50 ? LEDGER : draw < 150 ? MINTED : IMPORTED;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean hasConnection() {
        return this == IMPORTED || this == MINTED;
    }

    String inputPath() {
        return "/assistants/" + id() + "/stored-inputs/" + (this == LEDGER ? "key" : "api-key");
    }

    /** What its connection is to hold. */
    Map<String, String> values(String secret) {
        return this == IMPORTED
                ? Map.of("value", secret)
                : Map.of(
                        "token_url",
                        "https://other.example.com/token",
                        "client_id",
                        "chaos",
                        "client_secret",
                        secret,
                        "authentication",
                        "post");
    }

    Path project(Imports imports) throws Exception {
        if (this == LEDGER) {
            Fixture.resource("ledger").write(imports.project(id()));
        } else if (this == WRAPPED) {
            imports.wrap(id(), "npm:ledger@1.0.0", "--host", "api.example.com", "--secret", "API_TOKEN");
        } else {
            imports.write(
                    id(),
                    Files.writeString(imports.directory().resolve("api.yaml"), DOCUMENT)
                            .toString(),
                    "--base-url",
                    "api.example.com");
        }
        return imports.project(id());
    }
}
