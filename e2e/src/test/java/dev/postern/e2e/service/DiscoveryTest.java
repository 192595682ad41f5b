package dev.postern.e2e.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.NotesService;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A controller that lists a Service written in Python. */
@UsesSpace
class DiscoveryTest {
    private static final String KEY = "canary-of-the-notes-service";

    private static Space space;
    private static NotesService notes;
    private static ServiceProcess controller;

    private Team team;

    @BeforeAll
    static void start(Space shared, @TempDir Path directory) throws IOException {
        space = shared;
        notes = NotesService.start(directory);
        controller = space.startReplica(Service.CONTROLLER, notes.listing());
    }

    @AfterAll
    static void stop() {
        notes.close();
        controller.close();
    }

    @BeforeEach
    void reset() throws IOException {
        notes.behave("");
        team = space.newTeamWithDefaults().at(controller.url());
    }

    @Test
    void lifecycle_listedOperations_areRelayedAfterDiscovery() throws IOException {
        String id = expect(create(KEY), 200).getString("id");

        assertThat(notes.requests().subList(0, 2))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("GET /v1/driver "),
                        second -> assertThat(second).startsWith("GET /alive "))
                .noneMatch(request -> request.contains("Authorization"));
        JsonPath shown = expect(read(), 200);
        assertThat(shown.getString("driver.interface")).isEqualTo("shimpz.notes/v1");
        assertThat(shown.getString("credential_form.profiles[0].fields[0].id")).isEqualTo("api_key");
        assertThat(shown.getList("credentials.id")).containsExactly(id);
        expect(remove(id, 7), 409);
        assertThat(expect(remove(id, 1), 200).getString("status")).isEqualTo("revoked");
        assertThat(expect(read(), 200).getList("credentials")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"unhealthy, not healthy", "bad-metadata, invalid metadata", "other-id, another id"})
    void discovery_faultyService_getsNoCredentialAndNoToken(String fault, String reason) throws IOException {
        notes.behave(fault);

        assertThat(expect(create(KEY), 502).getString("error")).contains(reason);
        JsonPath listed = expect(team.captain().get(path("")), 200);
        assertThat(listed.getString("drivers.find { it.id == 'notes' }.error")).contains(reason);
        assertThat(listed.getString("drivers.find { it.id == 'postern-credential' }.driver.id"))
                .isEqualTo("postern-credential");
        assertThat(notes.requests())
                .isNotEmpty()
                .noneMatch(request -> request.contains("Authorization") || request.contains(KEY));
    }

    @Test
    void relay_operationServedButNotListed_neverReachesTheService() throws IOException {
        String id = expect(create(KEY), 200).getString("id");
        notes.behave("unlisted");

        Response verify = team.captain().body("{}").post(path("/notes/credentials/" + id + "/verify"));

        assertThat(expect(verify, 404).getString("error")).contains("does not list credential.verify");
        assertThat(notes.requests()).noneMatch(request -> request.contains("/v1/capsules/"));
    }

    @ParameterizedTest
    @CsvSource({
        "400, 400",
        "404, 404",
        "409, 409",
        "413, 413",
        "422, 422",
        "429, 429",
        "201, 502",
        "302, 502",
        "401, 502",
        "403, 502",
        "500, 502",
        "503, 502"
    })
    void relay_failureThatQuotesTheValue_isToldInTheControllersWords(String theirs, int ours) throws IOException {
        notes.behave(theirs);

        Response answer = create(KEY);

        assertThat(expect(answer, ours).getString("error")).isNotBlank();
        assertThat(notes.requests()).anyMatch(request -> request.contains(KEY));
        assertThat(answer.asString() + space.allLogs()).doesNotContain(KEY, "grumbled");
    }

    @Test
    void relay_carelessServiceReturnsValues_passesNoneOn() throws IOException {
        notes.behave("careless");

        Response created = create(KEY);
        String id = expect(created, 200).getString("id");

        assertThat(List.of(created, read(), remove(id, 1)))
                .allSatisfy(answer -> assertThat(answer.asString()).contains(id).doesNotContain(KEY, "\"values\""));
    }

    @Test
    void form_invalid_isNeitherShownNorFilledIn() throws IOException {
        notes.behave("bad-form");

        assertThat(expect(read(), 502).getString("error")).contains("invalid credential form", "fields[0]");
        expect(create(KEY), 502);
        assertThat(notes.requests()).noneMatch(request -> request.contains(KEY));
    }

    @Test
    void create_valueThatTheFormRefuses_namesTheFieldAndIsNotSent() throws IOException {
        assertThat(expect(create(KEY + " x"), 400).getString("error"))
                .contains("api_key")
                .doesNotContain(KEY);
        assertThat(notes.requests()).noneMatch(request -> request.contains(KEY));
    }

    @Test
    void relay_anyCall_carriesOnlyTokensMeantForThisService() throws IOException {
        String id = expect(create(KEY), 200).getString("id");
        expect(Space.request(controller.url(), space.operatorToken()).get(path("/notes")), 200);
        expect(remove(id, 1), 200);

        String provisioner = Files.readString(notes.directory().resolve("token"));
        assertThat(notes.requests())
                .filteredOn(request -> request.contains(provisioner))
                .singleElement()
                .asString()
                .startsWith("POST /v1/capsules/provision ");
        assertThat(String.join("\n", notes.requests()))
                .doesNotContain(space.token(Service.CONTROLLER), space.operatorToken(), team.captainToken());
    }

    private Response create(String key) {
        return team.captain()
                .body(Map.of(
                        "profile_id",
                        "key",
                        "label",
                        "Main",
                        "values",
                        Map.of("api_key", key),
                        "idempotency_key",
                        UUID.randomUUID().toString()))
                .post(path("/notes/credentials"));
    }

    private Response read() {
        return team.captain().get(path("/notes"));
    }

    private Response remove(String id, int generation) {
        return team.captain().body(Map.of("expected_generation", generation)).delete(path("/notes/credentials/" + id));
    }

    private String path(String rest) {
        return "/v1/capsules/" + team.id() + "/drivers" + rest;
    }

    private static JsonPath expect(Response answer, int status) {
        assertThat(answer.statusCode()).as(answer.asString()).isEqualTo(status);
        return answer.jsonPath();
    }
}
