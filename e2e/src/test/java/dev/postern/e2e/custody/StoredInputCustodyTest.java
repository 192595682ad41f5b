package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.crypto.KeyRing;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@UsesSpace
class StoredInputCustodyTest {
    private static final String HOST = "api.example.com";
    private static final String TABLE = "postern_credential.stored_inputs";

    private final Space space;
    private final String team;

    StoredInputCustodyTest(Space space) {
        this.space = space;
        this.team = space.newTeamId();
    }

    @Test
    void write_thenOpen_givesTheValueOnlyForItsHost() {
        assertThat(write("key", Map.of("value", "pässword-1")).<Integer>path("generation"))
                .isEqualTo(1);

        assertThat(open(team, "notes", "key", HOST).<String>path("values[0].value"))
                .isEqualTo("pässword-1");
        assertThat(open(team, "notes", "key", "other.example.com").<List<?>>path("values"))
                .isEmpty();
        assertThat(open(team, "other", "key", HOST).<List<?>>path("values")).isEmpty();
        assertThat(open(space.newTeamId(), "notes", "key", HOST).<List<?>>path("values"))
                .isEmpty();
    }

    @Test
    void write_idNamedOpen_isAnOrdinaryInput() {
        write("open", Map.of("value", "first")).then().statusCode(200);

        assertThat(open(team, "notes", "open", HOST).<String>path("values[0].value"))
                .isEqualTo("first");
    }

    @Test
    void write_storesAnEnvelopeWithItsKeyId_andListsNoValue() throws SQLException, IOException {
        write("key", Map.of("value", "plain-as-day"));

        try (Connection database = space.database();
                Statement statement = database.createStatement();
                ResultSet row = statement.executeQuery("select * from " + TABLE + " where team = '" + team + "'")) {
            row.next();
            assertThat(row.getString("key_id"))
                    .isEqualTo(KeyRing.parse(Files.readAllBytes(space.home().keysFile(CREDENTIAL)))
                            .activeId());
            assertThat(row.getBytes("nonce")).hasSize(12);
            assertThat(new String(row.getBytes("ciphertext"), ISO_8859_1))
                    .hasSize("plain-as-day".length() + 16)
                    .doesNotContain("plain");
        }
        assertThat(space.internal(CONTROLLER, CREDENTIAL).get(path("")).asString())
                .isEqualTo("{\"stored_inputs\":[{\"id\":\"key\",\"host\":\"api.example.com\",\"generation\":1}]}");
    }

    @Test
    void open_byTheController_isForbidden() {
        write("key", Map.of("value", "first"));

        Response response = space.internal(CONTROLLER, CREDENTIAL)
                .body(Map.of("inputs", List.of(Map.of("id", "key", "host", HOST))))
                .post(path("/open"));

        assertThat(response.statusCode()).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void write_staleGeneration_keepsPreviousValue(int expected) {
        write("key", Map.of("value", "first"));
        write("key", Map.of("value", "second", "expected_generation", 1)).then().statusCode(200);

        Response stale = write("key", Map.of("value", "third", "expected_generation", expected));

        assertThat(stale.<String>path("code")).isEqualTo("stale-generation");
        assertThat(open(team, "notes", "key", HOST).<String>path("values[0].value"))
                .isEqualTo("second");
    }

    @Test
    void write_manyFromOneGenerationOnTwoReplicas_exactlyOneWins() {
        write("key", Map.of("value", "first"));

        try (ServiceProcess replica = space.startReplica(CREDENTIAL, Map.of())) {
            List<Integer> statuses = Concurrently.run(
                    40,
                    n -> Space.request(n % 2 == 0 ? replica.url() : space.url(CREDENTIAL), space.token(CONTROLLER))
                            .body(Map.of("host", HOST, "value", "value-" + n, "expected_generation", 1))
                            .put(path("/key"))
                            .statusCode());

            assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
            assertThat(open(team, "notes", "key", HOST).<String>path("values[0].value"))
                    .isEqualTo("value-" + statuses.indexOf(200));
        }
    }

    @Test
    void write_manyWithoutAGeneration_skipsAndRepeatsNone() {
        List<Integer> generations = Concurrently.run(
                20, n -> write("key", Map.of("value", "value-" + n)).<Integer>path("generation"));

        assertThat(generations).doesNotHaveDuplicates().allMatch(n -> n >= 1 && n <= 20);
    }

    @Test
    void remove_thenWrite_neverReusesAGeneration() {
        write("key", Map.of("value", "first"));

        remove(Map.of("expected_generation", 7)).then().statusCode(409);
        remove(Map.of("expected_generation", 1)).then().statusCode(200);
        remove(Map.of("expected_generation", 1)).then().statusCode(200);

        assertThat(open(team, "notes", "key", HOST).<List<?>>path("values")).isEmpty();
        assertThat(write("key", Map.of("value", "second", "expected_generation", 0))
                        .<Integer>path("generation"))
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            team = concat(team, '_x')   | _x | notes | key   | api.example.com
            assistant = 'moved'         | "" | moved | key   | api.example.com
            id = 'moved'                | "" | notes | moved | api.example.com
            host = 'other.example.com'  | "" | notes | key   | other.example.com
            generation = 2              | "" | notes | key   | api.example.com
            """)
    void open_envelopeMovedToAnotherIdentity_failsAuthentication(
            String change, String teamSuffix, String assistant, String id, String host) throws SQLException {
        write("key", Map.of("value", "first"));
        sql("update " + TABLE + " set " + change + " where team = '" + team + "'");

        Response response = open(team + teamSuffix, assistant, id, host);
        sql("delete from " + TABLE + " where team = '" + team + teamSuffix + "'");

        assertThat(response.<String>path("code")).isEqualTo("credential-unauthentic");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "line-one\n", "tab\there"})
    void write_unusableValue_isRefusedWithoutRepeatingIt(String value) {
        Response response = write("key", Map.of("value", value));

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.asString()).contains("1 to 1024 characters").doesNotContain("line-one", "here");
    }

    @Test
    void start_withAnotherKeyFile_isRefused(@TempDir Path directory) throws Exception {
        write("key", Map.of("value", "first"));
        Path keys = Files.write(directory.resolve("keys.json"), KeyRing.generate());

        assertThat(space.failToStart(CREDENTIAL, Map.of("postern.keys.file", keys.toString())))
                .contains("Restore the key file");
    }

    private Response write(String id, Map<String, Object> members) {
        Map<String, Object> body = new HashMap<>(members);
        body.put("host", HOST);
        return space.internal(CONTROLLER, CREDENTIAL).body(body).put(path("/" + id));
    }

    private Response remove(Map<String, Object> body) {
        return space.internal(CONTROLLER, CREDENTIAL).body(body).delete(path("/key"));
    }

    private Response open(String owner, String assistant, String id, String host) {
        return space.internal(EGRESS, CREDENTIAL)
                .body(Map.of("inputs", List.of(Map.of("id", id, "host", host))))
                .post("/v1/teams/" + owner + "/assistants/" + assistant + "/stored-inputs/open");
    }

    private String path(String rest) {
        return "/v1/teams/" + team + "/assistants/notes/stored-inputs" + rest;
    }

    private void sql(String update) throws SQLException {
        assertThat(space.update(update)).isEqualTo(1);
    }
}
