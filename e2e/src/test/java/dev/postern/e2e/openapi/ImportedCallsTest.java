package dev.postern.e2e.openapi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class ImportedCallsTest {
    private static final String KEY = "key-of-the-imported-api-0123456789";
    private static final String DOCUMENT = """
      openapi: 3.1.0
      servers: [url: "https://api.example.com/v1"]
      paths:
        /shelves/{shelf}/books:
          get: {operationId: list, parameters: [{name: page, in: query, schema: {type: integer}}]}
          post: {operationId: add, requestBody: {content: {application/json: {schema: {type: object}}}}}
        /shelves/{shelf}/scans/{path}:
          get: {operationId: download}
          put: {operationId: upload, requestBody: {content: {application/octet-stream: {}}}}
        /admin: {get: {operationId: admin}}
      """;
    private static final String BOOKS = "/v1/shelves/a/books";
    private static final String SCAN = "/v1/shelves/a/scans/x.bin";
    private static final Map<String, String> SHELF = Map.of("shelf", "a");
    private static final Map<String, String> FILE = Map.of("shelf", "a", "path", "x.bin");

    private final Space space;
    private final Provider provider;
    private final Team team;
    private Imports imports;

    ImportedCallsTest(Space space) {
        this.space = space;
        this.provider = space.provider();
        this.team = space.newTeamWithDefaults();
    }

    @BeforeEach
    void write(@TempDir Path directory) throws Exception {
        provider.reset();
        imports = new Imports(team, directory);
        imports.write(
                "books",
                Files.writeString(directory.resolve("api.yaml"), DOCUMENT).toString());
    }

    @Test
    void read_selectsFields_namesTheNextPage_andPassesAProvidersErrorOn() throws Exception {
        imports.install("books", KEY, "--pin", "shelf=a");
        provider.on(
                BOOKS,
                Reply.of(
                        200,
                        "[{\"id\":1,\"by\":{\"name\":\"é\",\"age\":3},\"text\":\"…\"}]".getBytes(UTF_8),
                        "Content-Type: application/json",
                        "Link: <https://elsewhere.example.com/x?page=2>; rel=\"next\""));

        Response listed = team.invoke("books", "list", Map.of("postern_fields", List.of("id", "by.name")));

        assertThat(StrictJson.parse(listed.asByteArray()).path("result"))
                .hasToString("{\"status\":200,\"body\":[{\"id\":1,\"by\":{\"name\":\"é\"}}],\"next\":{\"page\":2}}");
        assertThat(provider.requests().get(0).header("authorization")).contains("Bearer " + KEY);
        assertThat(team.invoke("books", "list", Map.of("shelf", "b")).asString())
                .contains("Allowed: shelf=a");
        assertThat(team.invoke("books", "list", Map.of("page", "last")).<String>path("detail"))
                .contains("/page", "integer");
        provider.on(BOOKS, Reply.of(429, "{\"message\":\"Slow down\"}".getBytes(UTF_8), "Retry-After: 30"));
        assertThat(team.invoke("books", "list", SHELF).<String>path("failure.message"))
                .contains("429", "Retry-After: 30", "Slow down");
        provider.on(
                BOOKS,
                Reply.from(request ->
                        Reply.json(200, "\"" + request.header("authorization").orElseThrow() + "\"")));
        assertThat(team.invoke("books", "list", SHELF).asString())
                .contains("echoed")
                .doesNotContain(KEY);
    }

    @Test
    void write_showsItsApproverTheRequest_andLeavesOnce() throws Exception {
        imports.install("books", KEY);

        Response waiting = team.invoke("books", "add", Map.of("shelf", "a", "body", Map.of("title", "Dune")));

        assertThat(provider.requests()).isEmpty();
        assertThat(team.captain().get(team.path("/requests")).<Map<String, Object>>path("requests[0].http_request"))
                .containsEntry("url", "https://api.example.com" + BOOKS)
                .containsEntry("body", "{\"title\":\"Dune\"}");
        assertThat(team.answer(waiting, true).<String>path("status")).isEqualTo("completed");
        assertThat(provider.requests()).map(Received::body).containsExactly("{\"title\":\"Dune\"}");
        provider.on(BOOKS, Reply.json(409, "{\"message\":\"exists\"}"));
        assertThat(team.answer(team.invoke("books", "add", Map.of("shelf", "a", "body", Map.of())), true)
                        .asString())
                .contains("no_effect", "exists");
    }

    @Test
    void files_of32MiB_goBothWays_andAreScreened() throws Exception {
        imports.install("books", KEY);
        byte[] scan = new byte[32 << 20];
        new Random(1).nextBytes(scan);
        provider.on(SCAN, Reply.of(200, scan));

        String id = team.invoke("books", "download", FILE).path("result.file.id");

        Path saved = imports.directory().resolve("saved");
        imports.cli().run("file", "download", team.id(), id, saved.toString()).expect(0);
        assertThat(Digest.of(Files.readAllBytes(saved))).isEqualTo(Digest.of(scan));
        assertThat(team.brain()
                        .header("Range", "bytes=5-8")
                        .get(team.path("/files/" + id))
                        .asByteArray())
                .isEqualTo(Arrays.copyOfRange(scan, 5, 9));
        assertThat(team.withAgent("other")
                        .brain()
                        .get(team.path("/files/" + id))
                        .statusCode())
                .isEqualTo(404);
        provider.reset();
        Response uploaded = team.answer(
                team.invoke("books", "upload", Map.of("shelf", "a", "path", "x.bin", "body", Map.of("file_id", id))),
                true);
        assertThat(uploaded.<String>path("status")).as(uploaded.asString()).isEqualTo("completed");
        assertThat(provider.requests())
                .map(request -> Digest.of(request.body().getBytes(ISO_8859_1)))
                .containsExactly(Digest.of(scan));
        System.arraycopy(KEY.getBytes(UTF_8), 0, scan, (20 << 20) - 9, KEY.length());
        provider.on(SCAN, Reply.of(200, scan));
        assertThat(team.invoke("books", "download", FILE).asString()).contains("echoed");
        provider.on(SCAN, Reply.of(200, new byte[(32 << 20) + 1]));
        assertThat(team.invoke("books", "download", FILE).<String>path("calls[0].outcome"))
                .isEqualTo("failed");
    }

    @Test
    void redirect_isJudgedAsANewCall_andTheCredentialStaysAtItsHost() throws Exception {
        Path settings = imports.project("books").resolve("postern.toml");
        Files.writeString(
                settings,
                Files.readString(settings).replace("redirect_hosts = []", "redirect_hosts = [\"other.example.com\"]"));
        imports.install("books", KEY);

        for (String place : List.of("/v1/admin", "https://api.github.com/user")) {
            provider.on(SCAN, Reply.of(302, new byte[0], "Location: " + place));
            assertThat(team.invoke("books", "download", FILE).<List<String>>path("calls.outcome"))
                    .containsExactly("answered", "refused");
        }
        provider.on(SCAN, Reply.of(302, new byte[0], "Location: https://other.example.com/blob/1?signature=x"));

        assertThat(team.invoke("books", "download", FILE).<Boolean>path("result.body.ok"))
                .isTrue();
        assertThat(provider.requests("/blob/1"))
                .map(request -> request.header("authorization"))
                .containsExactly(Optional.empty());
    }

    @Test
    void basicCredential_isEncoded_andItsPairIsScreened() throws Exception {
        imports.write("books", imports.directory().resolve("api.yaml").toString(), "--auth", "basic");
        imports.install("books", "reader:" + KEY);
        String pair = Base64.getEncoder().encodeToString(("reader:" + KEY).getBytes(UTF_8));

        team.invoke("books", "list", SHELF);

        assertThat(provider.requests().get(0).header("authorization")).contains("Basic " + pair);
        for (String echo : List.of(pair, KEY)) {
            provider.on(BOOKS, Reply.json(200, "\"" + echo + "\""));
            assertThat(team.invoke("books", "list", SHELF).asString()).contains("echoed");
        }
        assertThat(space.everyRow() + space.allLogs()).doesNotContain(KEY, pair);
    }

    @Test
    void pythonActions_getWideAndGraphQlRoutes() {
        Team unasked = space.newTeam();
        unasked.install(Installation.current().root().resolve("examples/github"));
        unasked.setSecret("github", "github-token", KEY);
        provider.on("/repos/openai/tiktoken/issues", Reply.json(200, "[]"));
        String action = """
        import json
        from typing import TypedDict
        from shimpz import Context, FetchError, action
        class Said(TypedDict):
            text: str
        @action(description="Ask.", effect="%s")
        async def run(query: str, *, ctx: Context) -> Said:
            try:
                await ctx.fetch("POST", "https://api.example.com/graphql", headers={"Content-Type": "application/json"}, body=json.dumps({"query": query}))
            except FetchError:
                return {"text": "refused"}
            return {"text": "sent"}
        """;
        unasked.install(
                Fixture.named("graph", "api.example.com")
                        .action("ask", action.formatted("read_only"))
                        .action("tell", action.formatted("mutating"))
                        .file(
                                "postern.toml",
                                "[actions.ask]\nroutes = [\"QUERY /graphql\"]\n[actions.tell]\nroutes = [\"MUTATION /graphql addComment\"]\n"));
        BinaryOperator<String> send = (name, query) ->
                unasked.invoke("graph", name, Map.of("query", query)).path("result.text");

        assertThat(unasked.invoke(
                                "github",
                                "list-issues",
                                Map.of("owner", "openai", "repo", "tiktoken", "state", "open", "page", 1))
                        .<String>path("status"))
                .isEqualTo("completed");
        assertThat(send.apply("ask", "{ viewer { login } }")).isEqualTo("sent");
        assertThat(send.apply("tell", "mutation { addComment(body: \"x\") { id } }"))
                .isEqualTo("sent");
        assertThat(List.of(
                        send.apply("ask", "mutation { addComment { id } }"),
                        send.apply("ask", "query A { a } mutation B { b }"),
                        send.apply("tell", "mutation { addComment: deleteRepo { id } }"),
                        send.apply(
                                "tell",
                                "mutation { addComment { id } ...F } fragment F on Mutation { deleteRepo { id } }")))
                .containsOnly("refused");
    }
}
