package dev.postern.e2e.service;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.OpenApi;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The points of Service conformance that concern authority and tenants. {@link ConformanceTest} has those on start-up
 * and discovery, and {@code TeamDeletionTest} the one on residue.
 */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TenancyConformanceTest {
    private static final String NOTE = "https://api.example.com/notes/1";

    private final Space space;
    private final Team team;
    private final Team other;
    private final byte[] source;
    private final String digest;

    TenancyConformanceTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        this.other = space.newTeam();
        Fixture desk = Fixture.resource("desk").action("look", """
                import os
                from lib.desk import Said
                from shimpz import action

                @action(description="Report all that can be seen.", effect="read_only")
                async def run() -> Said:
                    files = [os.path.join(top, name) for top, _, names in os.walk("/opt/shimpz/.shimpz") for name in names]
                    return {"text": repr([dict(os.environ), [open(file, "rb").read().replace(b"\\0", b"") for file in files]])}
                """);
        this.source = SourcePackage.collect(desk.write()).bytes();
        this.digest = team.install(desk);
        team.setSecret("desk", "desk-key", "desk-value");
    }

    @BeforeEach
    void resetProvider() {
        space.provider().reset();
    }

    @ParameterizedTest
    @EnumSource
    void point05_everyRoute_refusesEveryCallerThatItDoesNotName(Service service) {
        Map<String, String> tokens = Map.of(
                "operator", space.operatorToken(),
                "controller", space.token(CONTROLLER),
                "egress", space.token(EGRESS),
                "captain", team.captainToken(),
                "brain", team.brainToken(),
                "another captain", other.captainToken(),
                "a stranger", Secret.randomToken().reveal());
        List<String> tried = new ArrayList<>();
        OpenApi.document(service)
                .path("paths")
                .forEachEntry((template, item) -> item.forEachEntry((method, route) -> {
                    List<String> named = route.path("x-callers")
                            .valueStream()
                            .map(each -> each.asText())
                            .toList();
                    String path =
                            template.replaceAll("\\{(team|capsule)}", team.id()).replaceAll("\\{\\w+}", "desk");
                    String verb = method.toUpperCase(Locale.ROOT);
                    tokens.forEach((caller, token) -> {
                        if (!named.isEmpty() && !named.contains("visitor") && !named.contains(caller)) {
                            tried.add(path);
                            Response response = Space.request(space.url(service), token)
                                    .contentType(
                                            path.endsWith("/artifacts") ? SourcePackage.MEDIA_TYPE : "application/json")
                                    .body(new byte[0])
                                    .request(verb, path);
                            // MCP challenges a token that the controller does not know, so that a client can sign in.
                            boolean challenged =
                                    path.endsWith("/mcp") && caller.matches("controller|egress|a stranger");
                            assertThat(response.statusCode())
                                    .as("%s %s by %s", verb, path, caller)
                                    .isEqualTo(named.contains("principal") ? 404 : challenged ? 401 : 403);
                        }
                    });
                }));

        assertThat(tried).isNotEmpty();
        assertThat(team.invoke("desk", "write-note", Map.of("note", "intact")).statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @EnumSource
    void point07_badInput_hasNoSideEffect(Service service) throws SQLException {
        String fresh = "untouched_" + service.id();

        Response response = switch (service) {
            case CONTROLLER ->
                space.operator().body(Map.of("team", fresh, "plan", "free")).post("/v1/teams");
            case CONTRACT -> upload(fresh, new byte[1024]);
            case EGRESS -> relay(team, digest, NOTE, -1);
            case CREDENTIAL -> provision(fresh, "too-short");
        };

        assertThat(response.statusCode()).isIn(400, 422);
        assertThat(space.everyRow().lines()).doesNotContain(fresh);
        assertThat(space.provider().requests()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void point08_aMutation_isAuditedBeforeAndAfter(Service service) {
        int before = space.audit(service).length();

        String operation = switch (service) {
            case CONTROLLER, CREDENTIAL -> {
                team.setSecret("desk", "desk-key", "desk-value");
                yield "input.write";
            }
            case CONTRACT -> {
                upload(team.id(), source);
                yield "artifact.build";
            }
            case EGRESS -> {
                relay(team, digest, NOTE, 1);
                yield "call.relay";
            }
        };

        assertThat(space.audit(service).substring(before).lines().map(StrictJson::parse))
                .filteredOn(record -> record.path("op").asText().equals(operation))
                .map(record -> record.path("result").asText())
                .containsExactly("attempt", "ok");
    }

    @ParameterizedTest
    @EnumSource
    void point09_aNameThatTheCallerMadeUp_isNotTrusted(Service service) {
        Response response = switch (service) {
            case CONTROLLER -> team.captain().body(Map.of("digest", digest)).put(team.path("/assistants/github"));
            case CONTRACT -> upload(team.id() + "%2F..", source);
            case EGRESS -> relay(team, digest, "https://other.example.com/notes/1", 1);
            case CREDENTIAL -> provision(team.id() + "/..", Secret.randomToken().reveal());
        };

        assertThat(response.asString()).containsAnyOf("assistant-mismatch", "a Team id is", "\"refused\"");
        assertThat(space.provider().requests()).isEmpty();
    }

    /** egress-svc has no lifecycle. */
    @ParameterizedTest
    @EnumSource(names = {"CONTROLLER", "CONTRACT", "CREDENTIAL"})
    void point10_aRepeatedLifecycleCall_givesNoSecondAuthority(Service service) {
        if (service == CONTROLLER) {
            assertThat(space.operator()
                            .body(Map.of("team", team.id()))
                            .post("/v1/teams")
                            .statusCode())
                    .isEqualTo(409);
            assertThat(team.captain().get(team.path("/tokens")).<List<?>>path("tokens"))
                    .hasSize(2);
        } else if (service == CONTRACT) {
            assertThat(upload(team.id(), source).<String>path("digest")).isEqualTo(digest);
            assertThat(policyFor(other).statusCode()).isEqualTo(404);
        } else {
            String capsule = space.newTeamId();
            String token = Secret.randomToken().reveal();
            assertThat(List.of(token, token, Secret.randomToken().reveal()))
                    .map(each -> provision(capsule, each).statusCode())
                    .containsExactly(200, 200, 409);
        }
    }

    @ParameterizedTest
    @EnumSource
    void point12_anotherTeam_reachesNothing(Service service) {
        Response response = switch (service) {
            case CONTROLLER -> other.captain().get(other.path("/artifacts/" + digest));
            case CONTRACT -> policyFor(other);
            case EGRESS -> relay(other, digest, NOTE, 1);
            case CREDENTIAL ->
                space.internal(EGRESS, CREDENTIAL)
                        .body(Map.of("inputs", List.of(Map.of("id", "desk-key", "host", "api.example.com"))))
                        .post(other.path("/assistants/desk/stored-inputs/open"));
        };

        assertThat(response.asString()).containsAnyOf("artifact-not-found", "\"unavailable\"", "{\"values\":[]}");
        assertThat(space.provider().requests()).isEmpty();
    }

    @Test
    void point13_noControlToken_reachesAnAssistantOrAProvider() {
        String seenByAction = team.invoke("desk", "look", Map.of()).path("result.text");
        team.invoke("desk", "write-note", Map.of("note", "a"));

        assertThat(seenByAction).contains("SHIMPZ_TEAM_ID");
        assertThat(space.provider().requests()).hasSize(2);
        assertThat(bearers()).noneMatch((seenByAction + space.provider().requests())::contains);
    }

    @ParameterizedTest
    @EnumSource
    void point14_noLog_holdsABearerKeyNonceOrCiphertext(Service service) throws IOException, SQLException {
        team.invoke("desk", "write-note", Map.of("note", "a"));
        List<String> secrets = new ArrayList<>(bearers());
        for (Service sealer : List.of(CONTROLLER, CREDENTIAL)) {
            StrictJson.parse(Files.readAllBytes(space.home().keysFile(sealer)))
                    .path("keys")
                    .forEach(key -> secrets.add(key.asText()));
        }
        try (Connection database = space.database();
                Statement statement = database.createStatement();
                ResultSet row = statement.executeQuery("select unnest(array[nonce, ciphertext]) from"
                        + " postern_credential.stored_inputs where team = '" + team.id() + "'")) {
            while (row.next()) {
                secrets.add(HexFormat.of().formatHex(row.getBytes(1)));
                secrets.add(Base64.getEncoder().encodeToString(row.getBytes(1)));
            }
        }

        assertThat(space.audit(service)).contains(team.id());
        assertThat(secrets).noneMatch((space.log(service) + space.audit(service))::contains);
    }

    private List<String> bearers() {
        return List.of(
                space.operatorToken(),
                space.token(CONTROLLER),
                space.token(EGRESS),
                team.captainToken(),
                team.brainToken());
    }

    private Response upload(String owner, byte[] body) {
        return space.internal(CONTROLLER, CONTRACT)
                .contentType(SourcePackage.MEDIA_TYPE)
                .body(body)
                .post("/v1/teams/" + owner + "/artifacts");
    }

    private Response policyFor(Team reader) {
        return space.internal(EGRESS, CONTRACT).get(reader.path("/artifacts/" + digest + "/policy"));
    }

    private Response provision(String capsule, String token) {
        return space.internal(CONTROLLER, CREDENTIAL)
                .body(Map.of("capsule_id", capsule, "principal_token", token))
                .post("/v1/capsules/provision");
    }

    private Response relay(Team owner, String artifact, String url, int ordinal) {
        return space.internal(CONTROLLER, EGRESS)
                .body("""
                        {"grant":{"team":"%s","digest":"%s","action":"find-note","authorized":false,"read_only":false,
                          "operation_id":"3b1f0c52-9d7e-4a66-8c01-5e2d7f9ab410","allow_post":false,"held":["desk-key"]},
                         "ordinal":%d,"remaining_ms":8000,"frame":{"type":"fetch","method":"GET","url":"%s","headers":[]}}""".formatted(owner.id(), artifact, ordinal, url))
                .post("/v1/calls");
    }
}
