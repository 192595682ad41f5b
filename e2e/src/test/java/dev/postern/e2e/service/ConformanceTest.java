package dev.postern.e2e.service;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.tomlj.Toml;

/** What makes each of the four a conforming Service. */
@UsesSpace
class ConformanceTest {
    private static final String INPUT = "/v1/teams/t/assistants/a/stored-inputs/key";
    private static final Map<String, String> WRITE = Map.of("host", "api.example.com", "value", "first");

    private final Space space;

    @TempDir
    Path directory;

    ConformanceTest(Space space) {
        this.space = space;
    }

    @ParameterizedTest
    @EnumSource
    void point02and03_discovery_givesAVerdictAndTheManifest(Service service) throws IOException {
        Response health = Space.request(space.discoveryUrl(service)).get("/healthz");
        Response metadata = Space.request(space.discoveryUrl(service)).get("/v1/driver");

        assertThat(health.asString()).isEqualTo("{\"status\":\"ok\"}");
        assertThat(StrictJson.parse(metadata.asString()))
                .isEqualTo(StrictJson.parse(Toml.parse(manifestOf(service)).toJson()));
    }

    @ParameterizedTest
    @EnumSource
    void point04_discovery_listensOnlyOnItsOwnAddress(Service service) {
        // Loopback too, but only a listener on every address would answer there.
        assertThatThrownBy(() ->
                        new Socket("127.0.0.2", space.discoveryUrl(service).getPort()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void point04_discovery_neverAppearsOnThePublicPort() {
        for (String path : List.of("/healthz", "/v1/driver", "/q/health", "/q/metrics")) {
            assertThat(Space.request(space.url(CONTROLLER)).get(path).statusCode())
                    .isEqualTo(404);
        }
    }

    @ParameterizedTest
    @EnumSource
    void point01_badManifest_stopsBeforeListening(Service service) throws IOException {
        String log = space.failToStart(service, manifest(service, "scope = \"space\"", "scope = \"team\""));

        assertThat(log).contains("shimpz.driver.toml:7: scope must be").doesNotContain("Listening", "\tat ");
    }

    @Test
    void point01_badForm_stopsBeforeListening() throws IOException {
        Path form = Files.writeString(directory.resolve("form.json"), "{\"script\":1}");

        assertThat(space.failToStart(CREDENTIAL, Map.of("postern.service.form", form.toString())))
                .contains("credential form is invalid")
                .doesNotContain("Listening");
    }

    @Test
    void start_manifestListsAnOperationThatDoesNotExist_isRefused() throws IOException {
        assertThat(space.failToStart(CREDENTIAL, manifest(CREDENTIAL, "\"input.list\"", "\"input.export\"")))
                .contains("does not implement: [input.export]");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            CREDENTIAL, input.list,    GET,  /v1/teams/t/assistants/a/stored-inputs
            CONTRACT,   artifact.read, GET,  /v1/teams/t/artifacts/d/archive
            EGRESS,     call.relay,    POST, /v1/calls
            CONTROLLER, team.create,   POST, /v1/teams
            """)
    void point06_operationLeftOutOfTheManifest_neverRuns(Service service, String operation, String method, String path)
            throws IOException {
        String token = service == CONTROLLER ? space.operatorToken() : space.token(CONTROLLER);
        try (ServiceProcess replica = space.startReplica(service, manifest(service, '"' + operation + "\",", ""))) {
            assertThat(Space.request(replica.url(), token).request(method, path).<String>path("code"))
                    .isEqualTo("operation-disabled");
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            CREDENTIAL, PUT,    /v1/teams/t/assistants/a/stored-inputs/key,  EGRESS
            CREDENTIAL, GET,    /v1/teams/t/assistants/a/stored-inputs,      EGRESS
            CREDENTIAL, DELETE, /v1/teams/t/assistants/a/stored-inputs/key,  EGRESS
            CREDENTIAL, POST,   /v1/teams/t/assistants/a/stored-inputs/open, CONTROLLER
            CONTRACT,   GET,    /v1/teams/t/artifacts/sha256:0/archive,      EGRESS
            EGRESS,     POST,   /v1/calls,                                   EGRESS
            EGRESS,     POST,   /v1/frames,                                  EGRESS
            CONTROLLER, POST,   /v1/teams,                                   CONTROLLER
            """)
    void route_missingWrongOrOtherCallersToken_isForbidden(Service callee, String method, String path, Service other) {
        var requests = new ArrayList<>(List.of(
                Space.request(space.url(callee)),
                Space.request(space.url(callee), "0".repeat(64)),
                Space.request(space.url(callee), "not-a-token"),
                space.internal(other, callee)));
        if (callee != CONTROLLER) {
            requests.add(Space.request(space.url(callee), space.operatorToken()));
        }

        assertThat(requests).allSatisfy(request -> {
            Response response = request.request(method, path);
            assertThat(response.statusCode()).isEqualTo(403);
            assertThat(response.contentType()).startsWith("application/problem+json");
        });
    }

    @Test
    void policy_isOpenToBothItsCallersAndNoOther() {
        String path = "/v1/teams/t/artifacts/sha256:" + "0".repeat(64) + "/policy";

        assertThat(space.internal(EGRESS, CONTRACT).get(path).statusCode()).isEqualTo(404);
        assertThat(space.internal(CONTROLLER, CONTRACT).get(path).statusCode()).isEqualTo(404);
        assertThat(Space.request(space.url(CONTRACT)).get(path).statusCode()).isEqualTo(403);
    }

    @Test
    void bearer_sentTwice_isForbidden() {
        Response response = space.internal(CONTROLLER, CREDENTIAL)
                .header("Authorization", "Bearer " + space.token(CONTROLLER))
                .body(WRITE)
                .put(INPUT);

        assertThat(response.statusCode()).isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json | {"team":                  | 400
            application/json | ["a"]                     | 400
            application/json | {"team":"a","team":"b"}   | 400
            application/json | {"team":"a","more":1}     | 400
            application/json | {"team":7}                | 400
            application/json | {"team":"Has Capitals"}   | 400
            text/plain       | {"team":"a"}              | 415
            """)
    void body_malformed_isRefusedWithoutRepeatingIt(String type, String body, int status) {
        Response response = space.operator().contentType(type).body(body).post("/v1/teams");

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.asString()).doesNotContain("Capitals", "more");
    }

    @Test
    void body_over64KiB_is413() {
        String body = "{\"team\":\"" + space.newTeamId() + "\"}";

        assertThat(create(body + " ".repeat(65_537 - body.length()))).isEqualTo(413);
        assertThat(create(body + " ".repeat(65_536 - body.length()))).isEqualTo(201);
        assertThat(create(body)).isEqualTo(409);
    }

    @Test
    void mutationAndRefusal_areAuditedWithoutTheToken() {
        String team = space.newTeamId();
        String path = "/v1/teams/" + team + "/assistants/a/stored-inputs/key";
        space.internal(CONTROLLER, CREDENTIAL).body(WRITE).put(path);
        space.internal(EGRESS, CREDENTIAL).body(WRITE).put(path);

        List<JsonNode> records = space.audit(CREDENTIAL)
                .lines()
                .map(StrictJson::parse)
                .filter(record -> record.path("subject").asText().equals(team + "/a/key"))
                .toList();

        assertThat(records)
                .map(record -> record.path("caller").asText() + " "
                        + record.path("result").asText())
                .containsExactly("controller attempt", "controller ok", "egress denied");
        assertThat(records).allSatisfy(record -> {
            assertThat(record.path("ts").asText()).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
            assertThat(record.path("trace_id").asText()).matches("[0-9a-f]{32}");
            assertThat(record.path("op").asText()).isEqualTo("input.write");
            assertThat(record.path("service").asText()).isEqualTo("postern-credential");
        });
        assertThat(space.allLogs()).doesNotContain(space.token(CONTROLLER), space.token(EGRESS), space.operatorToken());
    }

    @Test
    void mutation_thatCannotBeAudited_doesNotHappen() {
        String list = "/v1/teams/" + space.newTeamId() + "/assistants/a/stored-inputs";
        try (ServiceProcess replica =
                space.startReplica(CREDENTIAL, Map.of("postern.service.audit-file", "/dev/full"))) {
            Response response = Space.request(replica.url(), space.token(CONTROLLER))
                    .body(WRITE)
                    .put(list + "/key");

            assertThat(response.<String>path("code")).isEqualTo("audit-unavailable");
        }
        assertThat(space.internal(CONTROLLER, CREDENTIAL).get(list).<List<?>>path("stored_inputs"))
                .isEmpty();
    }

    private int create(String body) {
        return space.operator().body(body).post("/v1/teams").statusCode();
    }

    private Map<String, String> manifest(Service service, String original, String replacement) throws IOException {
        Path file = directory.resolve("shimpz.driver.toml");
        Files.writeString(file, Files.readString(manifestOf(service)).replace(original, replacement));
        return Map.of("postern.service.manifest", file.toString());
    }

    private static Path manifestOf(Service service) {
        return Installation.current().root().resolve(service.module()).resolve("shimpz.driver.toml");
    }
}
