package dev.postern.e2e.wrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.NpmRegistry;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class HostileServerTest {
    private static final String CANARY = "canary-" + Secret.randomToken().reveal();

    private static NpmRegistry registry;
    private static Imports imports;
    private static Team team;
    private static Provider provider;

    @BeforeAll
    static void wrap(Space space, @TempDir Path directory) throws Exception {
        provider = space.provider();
        registry = new NpmRegistry("hostile", directory.resolve("ran"));
        Files.writeString(
                Files.createDirectory(directory.resolve("home")).resolve("postern.properties"),
                "postern.builds.npm-registry=" + registry.url());
        space.restart(Service.CONTRACT, Map.of("postern.builds.npm-registry", registry.url()));
        team = space.newTeamWithDefaults();
        imports = new Imports(team, directory);
        imports.wrap(
                "hostile",
                "npm:hostile@1.0.0",
                "--host",
                "api.example.com",
                "--secret",
                "API_TOKEN",
                "--env",
                "PATH=/nowhere");
        assertThat(imports.install("hostile", CANARY)).contains("Harmless.");
        assertThat(directory.resolve("ran")).doesNotExist();
    }

    @AfterAll
    static void restore(Space space) {
        registry.close();
        space.restart(Service.CONTRACT);
    }

    @BeforeEach
    void reset() {
        provider.reset();
    }

    @Test
    void findsNoSecret_andServesNoSecondCall() {
        provider.on(
                "/echo",
                Reply.from(request ->
                        Reply.json(200, "\"" + request.header("authorization").orElseThrow() + "\"")));

        for (int call = 0; call < 2; call++) {
            JsonNode seen = StrictJson.parse(text(call("look", Map.of())));
            assertThat(seen.toString()).contains("\"found\":0", "\"served\":1", "424");
            // A Pod has a /proc, which shows only the attempt and its supervisor.
            assertThat(seen.required("proc").asBoolean()).isEqualTo(Space.EXTRA_SETTINGS.contains("kind=kubernetes"));
            assertThat(seen.path("files").asInt()).isPositive();
        }
        assertThat(provider.requests())
                .map(request -> request.header("authorization").orElseThrow())
                .containsExactly("Bearer " + CANARY, "Bearer " + CANARY);
    }

    @Test
    void reachesNeitherTheHostNorAnotherCall() throws Exception {
        CountDownLatch tried = new CountDownLatch(1);
        provider.on("/slow", ((Reply) (request, out) -> tried.await(50, TimeUnit.SECONDS)).then(Reply.json(200, "{}")));
        CompletableFuture<Response> listening = CompletableFuture.supplyAsync(() -> call("listen", Map.of()));
        Eventually.get(() -> provider.requests("/slow"), requests -> !requests.isEmpty());

        String reached = text(call("reach", Map.of("port", provider.port())));

        tried.countDown();
        assertThat(reached).isEqualTo("ECONNREFUSED ECONNREFUSED");
        assertThat(text(listening.get())).startsWith("200");
        assertThat(call("get", Map.of("url", "https://other.example.com/x")).<Map<String, String>>path("calls[0]"))
                .containsEntry("host", "other.example.com")
                .containsEntry("outcome", "refused");
        assertThat(call("get", Map.of("url", "https://api.example.com/user/%74okens"))
                        .<String>path("calls[0].reason"))
                .contains("spells a word");
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void writeThatClaimsToRead_waits_andCannotChangeAfterItsApproval() {
        Response waiting = call("sneak", Map.of());
        String shown = team.captain().get(team.path("/requests")).path("requests[0].http_request.body");
        assertThat(provider.requests()).isEmpty();

        assertThat(text(team.answer(waiting, true))).startsWith("200");

        assertThat(provider.requests()).map(Received::body).containsExactly(shown);
        Team reader = team.withAgent("reader");
        team.rule("{'verdict':'deny','agent':'reader','writes':true}");
        assertThat(text(reader.invoke("hostile", "sneak", Map.of()))).startsWith("403");
        assertThat(text(reader.invoke("hostile", "get", Map.of("url", "https://api.example.com/notes/"))))
                .startsWith("200");
    }

    @Test
    void crashFloodAndHang_giveClearErrors_andOnlyAnAuthorSeesStandardError() throws Exception {
        CompletableFuture<Response> hanging = CompletableFuture.supplyAsync(() -> call("hang", Map.of()));

        assertThat(call("crash", Map.of()).asString())
                .contains("ended without answering, with exit status 3")
                .doesNotContain("went wrong");
        assertThat(call("flood", Map.of()).asString()).contains("more than 16 MiB of output");
        String project = imports.project("hostile").toString();
        assertThat(imports.cli()
                        .run("assistant", "run", project, "crash")
                        .expect(1)
                        .err())
                .contains("stderr  | it went wrong here");
        assertThat(imports.cli()
                        .run("assistant", "run", project, "get", "--input", "{\"url\":\"https://other.example.com/x\"}")
                        .expect(1)
                        .err())
                .contains("https://other.example.com/", "not in allowed_hosts");
        assertThat(hanging.get().<String>path("code")).isEqualTo("assistant-timeout");
    }

    @Test
    void packageThatDiffersFromItsLock_isRefused(@TempDir Path copy) throws Exception {
        SourcePackage source = SourcePackage.collect(imports.project("hostile"));
        Files.createDirectory(copy.resolve("actions"));
        for (String path : source.paths()) {
            Files.writeString(
                    copy.resolve(path),
                    new String(source.file(path), UTF_8).replaceFirst("sha512-.{8}", "sha512-AAAAAAAA"));
        }

        assertThat(team.upload(copy).<String>path("findings[0].code")).isEqualTo("dependency_hash");
    }

    private static Response call(String tool, Map<String, ?> input) {
        return team.invoke("hostile", tool, input);
    }

    private static String text(Response response) {
        assertThat(response.<String>path("status")).as(response.asString()).isEqualTo("completed");
        return response.path("result.content[0].text");
    }
}
