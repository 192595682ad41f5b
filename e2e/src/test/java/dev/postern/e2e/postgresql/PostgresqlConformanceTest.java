package dev.postern.e2e.postgresql;

import static dev.postern.e2e.postgresql.Tenants.connect;
import static dev.postern.e2e.postgresql.Tenants.name;
import static dev.postern.e2e.postgresql.Tenants.ok;
import static dev.postern.e2e.postgresql.Tenants.password;
import static dev.postern.e2e.postgresql.Tenants.sql;
import static dev.postern.e2e.postgresql.Tenants.token;
import static dev.postern.e2e.postgresql.Tenants.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.postgresql.Tenants.Capsule;
import dev.postern.local.Installation;
import dev.postern.local.PostgresqlService;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.Toml;

/** The 14 points that make a Service conform. */
@ExtendWith(TenantsExtension.class)
class PostgresqlConformanceTest {
    private static final Path ROOT = Installation.current().root();
    private static final Path MANIFEST = ROOT.resolve(PostgresqlService.MODULE).resolve(ServiceManifest.FILE);

    private final Tenants tenants;
    private final Capsule capsule;

    @TempDir
    Path directory;

    PostgresqlConformanceTest(Tenants tenants) {
        this.tenants = tenants;
        this.capsule = tenants.capsule();
    }

    @Test
    void point01_invalidManifest_neverListens() throws Exception {
        try (ServiceProcess replica = replica("scope = \"space\"", "scope = \"team\"")) {
            assertThatThrownBy(replica::awaitHealthy).hasMessageContaining("did not start");
            assertThat(replica.output()).contains("scope must be").doesNotContain("Listening");
        }
    }

    @Test
    void point02_health_givesOnlyAVerdict() throws Exception {
        assertThat(get("/healthz").asString()).isEqualTo("{\"status\":\"ok\"}");
        tenants.sql("ALTER SCHEMA registry RENAME TO away");
        try {
            assertFails(get("/healthz"), 503, "principal registry unavailable");
            assertFails(capsule.provision(), 500, "principal registry unavailable");
        } finally {
            tenants.sql("ALTER SCHEMA away RENAME TO registry");
        }
    }

    @Test
    void point03_metadata_equalsTheManifest() throws Exception {
        ok(capsule.provision());

        assertThat(StrictJson.parse(get("/v1/driver").asString()))
                .isEqualTo(StrictJson.parse(Toml.parse(MANIFEST).toJson()));
    }

    @Test
    void point04_discovery_listensOnLoopbackAlone() throws Exception {
        assertThat(tenants.service.process().output()).contains("Listening on: http://127.0.0.1:");
        assertThat(tenants.sql("SHOW listen_addresses")).containsExactly("127.0.0.1");
    }

    @Test
    void point05_wrongAuthority_changesNothing() throws Exception {
        ok(capsule.provision());
        ok(capsule.createApp("kept"));
        List<String> before = tenants.everything();

        for (String bearer : List.of("not-a-token", token(), tenants.provisioner)) {
            Capsule other = capsule.withToken(bearer);
            assertThat(List.of(other.createApp("new"), other.dropApp("kept"), other.drop()))
                    .extracting(Response::statusCode)
                    .containsOnly(403);
        }
        for (String bearer : List.of("not-a-token", token(), capsule.token())) {
            Capsule other = new Capsule(capsule.service(), bearer, "unknown", token());
            assertThat(List.of(other.provision(), other.finish()))
                    .extracting(Response::statusCode)
                    .containsOnly(403);
        }
        assertThat(Space.request(capsule.service()).post("/v1/capsules/drop").statusCode())
                .isEqualTo(403);
        assertFails(capsule.finish(), 403, "principal scope denied");
        assertThat(tenants.everything()).isEqualTo(before);
    }

    /** The race shares this replica, since each start is slow. */
    @Test
    void point06_unlistedOperation_neverRuns_andReplicasTakeTurns() throws Exception {
        try (ServiceProcess replica = replica(" \"capsule.drop\",", "").awaitHealthy()) {
            List<Response> raced =
                    Concurrently.run(8, n -> (n % 2 == 0 ? capsule : capsule.at(replica.url())).provision());

            assertThat(raced.stream().map(Tenants::url).distinct()).hasSize(1);
            assertThat(raced)
                    .filteredOn(answer -> answer.<Boolean>path("created"))
                    .hasSize(1);
            assertThat(capsule.at(replica.url()).drop().statusCode()).isEqualTo(404);
            assertThat(capsule.post("sql", capsule.token(), "{}").statusCode()).isEqualTo(404);
            assertThat(tenants.everything()).contains(capsule.name());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            provision   | {"capsule_id":"Upper","principal_token":"TOKEN"}
            provision   | {"capsule_id":"a\\"b","principal_token":"TOKEN"}
            provision   | {"capsule_id":"a2345678901234567890123456789012345678901","principal_token":"TOKEN"}
            provision   | {"capsule_id":"fresh","principal_token":"short"}
            provision   | {"capsule_id":"fresh"}
            apps/create | {"capsule_id":"OWN","app_id":"a_b"}
            apps/create | {"capsule_id":"OWN","app_id":"-a"}
            apps/create | {"capsule_id":"OWN","app_id":"a2345678901234567890123456789012345678901"}
            drop        | {"capsule_id":"OWN","force":true}
            drop        | {"capsule_id":"OWN"
            """)
    void point07_badInput_hasNoEffect(String route, String body) throws Exception {
        ok(capsule.provision());
        List<String> before = tenants.everything();

        Response response = capsule.post(
                route,
                route.equals("provision") ? tenants.provisioner : capsule.token(),
                body.replace("TOKEN", token()).replace("OWN", capsule.id()));

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(tenants.everything()).isEqualTo(before);
    }

    @Test
    void point08_everyMutationAndRefusal_isAudited() throws Exception {
        String trace = ok(capsule.provision()).path("trace_id");
        capsule.createApp("a");
        capsule.dropApp("a");
        capsule.finish();
        capsule.drop();
        capsule.finish();

        List<String> audit = Files.readAllLines(tenants.service.process().auditFile());
        assertThat(audit).filteredOn(line -> line.contains(trace)).hasSize(2);
        assertThat(audit.stream()
                        .map(StrictJson::parse)
                        .filter(event -> event.path("subject").asText().matches(capsule.id() + "(/a)?"))
                        .map(event -> event.path("op").asText() + " "
                                + event.path("result").asText()))
                .containsExactly(
                        "capsule.provision ok",
                        "capsule.app.create ok",
                        "capsule.app.drop ok",
                        "capsule.finalize denied",
                        "capsule.drop ok",
                        "capsule.finalize ok");
    }

    @Test
    void point09_names_areDerived_andTheLongestAreNotCut() throws Exception {
        Capsule longest = tenants.capsule("x".repeat(40));
        assertThat(sql(url(longest.provision()), "SELECT current_database()")).containsExactly(longest.name());

        for (String last : List.of("a", "b")) {
            URI app = url(longest.createApp("y-".repeat(19) + "y" + last));
            assertThat(name(app)).matches("proj_cap_[0-9a-f]{12}_(y_){19}y" + last);
            assertThat(sql(app, "SELECT current_user")).containsExactly(name(app));
        }
        Map<String, String> named = Map.of("capsule_id", longest.id(), "app_id", "a", "database", "postgres");
        assertThat(longest.post("apps/create", longest.token(), named).statusCode())
                .isEqualTo(400);
    }

    @Test
    void point10_retry_givesTheSameAccess_andANewTokenReplacesTheOld() throws Exception {
        URI own = url(capsule.provision());
        URI app = url(capsule.createApp("a"));
        List<String> before = tenants.everything();

        assertThat(url(capsule.provision())).isEqualTo(own);
        assertThat(capsule.createApp("a").<Boolean>path("created")).isFalse();
        assertThat(tenants.everything()).isEqualTo(before);

        Capsule rotated = capsule.withToken(token());
        assertThat(url(rotated.provision())).isEqualTo(own);
        assertThat(url(rotated.createApp("a"))).isEqualTo(app);
        assertFails(capsule.createApp("a"), 403, "principal scope denied");
    }

    @Test
    void point11_residue_isNeverReportedAsSuccess_andARetryResumes() throws Exception {
        List<String> before = tenants.everything();
        ok(capsule.provision());
        ok(capsule.createApp("a"));
        String stuck = name(url(capsule.createApp("b")));
        tenants.sql("CREATE DATABASE obstacle OWNER " + stuck);

        assertFails(capsule.drop(), 502, "database operation failed");
        assertThat(capsule.finish().statusCode()).isEqualTo(403);

        tenants.sql("DROP DATABASE obstacle");
        assertThat(ok(capsule.drop()).<List<String>>path("dropped")).containsExactly(stuck, capsule.name());
        ok(capsule.finish());
        assertThat(tenants.everything()).isEqualTo(before);
    }

    @Test
    void point12_capsule_reachesNothingOfAnother() throws Exception {
        Capsule other = tenants.capsule();
        URI own = url(capsule.provision());
        List<URI> theirs = List.of(url(other.provision()), url(other.createApp("a")));

        for (Capsule target : List.of(other, tenants.capsule())) {
            Capsule posing = target.withToken(capsule.token());
            List.of(posing.createApp("a"), posing.dropApp("a"), posing.drop(), posing.provision())
                    .forEach(response -> assertFails(response, 403, "principal scope denied"));
        }
        assertThat(ok(capsule.dropApp("a")).<Boolean>path("already_absent")).isTrue();
        for (URI database : theirs) {
            assertThatThrownBy(() -> connect(own, name(database))).hasMessageContaining("permission denied");
            assertThat(sql(database, "SELECT current_user")).containsExactly(name(database));
        }
    }

    @Test
    void point13_controlCredential_staysOutOfTheDataPlane() throws Exception {
        Response provisioned = capsule.provision();
        URI own = url(provisioned);

        assertThat(provisioned.asString()).doesNotContain(tenants.administratorPassword, tenants.provisioner);
        assertThat(capsule.withToken(tenants.provisioner).provision().statusCode())
                .isEqualTo(403);
        assertThat(sql(
                        own,
                        "SELECT rolsuper OR rolcreatedb OR rolcreaterole OR rolreplication OR rolbypassrls"
                                + " FROM pg_roles WHERE rolname = current_user"))
                .containsExactly("f");
        for (String database : List.of("postgres", "template1")) {
            assertThatThrownBy(() -> connect(own, database)).hasMessageContaining("permission denied");
        }
        assertThatThrownBy(() -> sql(own, "TABLE pg_authid")).hasMessageContaining("permission denied");
    }

    @Test
    void point14_secrets_appearInNoLogErrorOrRow() throws Exception {
        String canary = token();
        String own = password(url(capsule.provision()));
        String app = password(url(capsule.createApp("a")));
        String errors = capsule.withToken(canary).drop().asString()
                + capsule.withToken(canary + "0").provision().asString()
                + capsule.createApp(canary).asString();

        assertThat(tenants.allLogs() + errors + tenants.everything())
                .contains("ALTER ROLE \"" + capsule.name() + "\"")
                .doesNotContain(canary, own, app, capsule.token(), tenants.provisioner, tenants.administratorPassword);
    }

    @Test
    void interfacePage_listsExactlyTheManifestsOperations_atTheRoutesThatRunThem() throws Exception {
        List<MatchResult> rows = Pattern.compile("(?m)^\\| `([a-z.]+)` \\| `POST (\\S+)`")
                .matcher(Files.readString(ROOT.resolve("docs/interfaces/postgresql-v1.md")))
                .results()
                .toList();

        assertThat(rows)
                .map(row -> row.group(1))
                .containsExactlyInAnyOrderElementsOf(
                        ServiceManifest.parse(Files.readAllBytes(MANIFEST)).operations());
        for (MatchResult row : rows) {
            Space.request(capsule.service()).post(row.group(2));
            assertThat(Files.readAllLines(tenants.service.process().auditFile()))
                    .last()
                    .asString()
                    .contains("\"op\":\"" + row.group(1) + "\"");
        }
    }

    private Response get(String path) {
        return Space.request(capsule.service()).get(path);
    }

    private ServiceProcess replica(String original, String replacement) throws IOException {
        Path file = Files.writeString(
                directory.resolve(ServiceManifest.FILE),
                Files.readString(MANIFEST).replace(original, replacement));
        return tenants.service.launchReplica(Map.of("postern.service.manifest", file.toString()));
    }

    private static void assertFails(Response response, int status, String error) {
        assertThat(response.statusCode() + " " + response.asString())
                .isEqualTo(status + " {\"error\":\"" + error + "\"}");
    }
}
