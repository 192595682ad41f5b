package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may do what on the public port, and what is checked before anything starts. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AccessTest {
    private final Space space;
    private final RawAssistant raw;
    private final Team other;

    AccessTest(Space space) {
        this.space = space;
        this.raw = RawAssistant.install(space);
        this.other = space.newTeam();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            GET,    /actions,                              true
            POST,   /assistants/raw/actions/bare,          true
            GET,    /operations/none,                      true
            PUT,    /assistants/raw,                       false
            GET,    /assistants/raw/stored-inputs,         false
            PUT,    /assistants/raw/stored-inputs/notes-key, false
            DELETE, /assistants/raw/stored-inputs/notes-key, false
            """)
    void route_refusesAnotherTeam_andABrainWhereItIsTheCaptains(String method, String route, boolean forBrain) {
        String path = raw.team().path(route);

        assertThat(other.captain().request(method, path).statusCode()).isEqualTo(403);
        assertThat(other.brain().request(method, path).statusCode()).isEqualTo(403);
        assertThat(Space.request(space.url(Service.CONTROLLER))
                        .request(method, path)
                        .statusCode())
                .isEqualTo(403);
        assertThat(raw.team().brain().request(method, path).statusCode() != 403).isEqualTo(forBrain);
    }

    @Test
    void captain_cannotCreateATeam() {
        other.captain().body(Map.of("team", "mine")).post("/v1/teams").then().statusCode(403);
    }

    @Test
    void anotherTeamsOperationAndDigest_lookAsIfTheyNeverExisted() {
        String operation = raw.run("result()").path("operation_id");

        assertThat(other.operation(operation).<String>path("code")).isEqualTo("operation-not-found");
        assertThat(other.captain()
                        .body(Map.of("digest", raw.digest()))
                        .put(other.path("/assistants/raw"))
                        .<String>path("code"))
                .isEqualTo("artifact-not-found");
    }

    @Test
    void list_givesEachActionWithItsSchemas() {
        Response response = raw.team().brain().get(raw.team().path("/actions"));

        assertThat(response.<List<String>>path("actions.action")).containsExactly("bare", "keyed");
        assertThat(response.<List<String>>path("actions[0].input_schema.required"))
                .containsExactly("code");
        assertThat(other.brain().get(other.path("/actions")).<List<?>>path("actions"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bare    | {}                              | 422 | input-invalid
            bare    | {"code":7}                      | 422 | input-invalid
            bare    | {"code":null}                   | 422 | input-invalid
            bare    | {"code":"result()","submitted":1} | 422 | input-invalid
            bare    | "submitted"                     | 400 | bad-request
            missing | {}                              | 404 | action-not-found
            """)
    void invoke_badInput_startsNothing(String action, String input, int status, String code) {
        Response response = raw.team().invoke("raw", action, input);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.<String>path("code")).isEqualTo(code);
        assertThat(response.asString()).doesNotContain("operation_id", "submitted");
    }

    @Test
    void upgrade_thatMovesASecretToAnotherHost_doesNotInheritIt() throws Exception {
        RawAssistant own = RawAssistant.install(space);
        Path project = RawAssistant.fixture().write();
        for (String file : List.of("shimpz.toml", "lib/takeover.py")) {
            Path path = project.resolve(file);
            Files.writeString(path, Files.readString(path).replace("api.example.com", "other.example.com"));
        }

        own.team().install(project);

        assertThat(own.run("result(fetch()['error'])").<String>path("result.text"))
                .isEqualTo("credential-missing");
    }
}
