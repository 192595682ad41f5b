package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lifecycle of credential sets, on two replicas and a real S3 server. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CredentialSetTest {
    private static final String KEY = "an-idempotency-key";

    private final Space space;
    private final S3Server s3;
    private final Map<String, String> good;
    private final ServiceProcess replica;
    private Capsule capsule;

    CredentialSetTest(Space space) {
        this.space = space;
        this.s3 = space.s3();
        this.good = s3.newKey();
        this.replica = space.startReplica(CREDENTIAL, Map.of());
    }

    @BeforeEach
    void provision() {
        capsule = Capsule.provision(space);
    }

    @AfterAll
    void stop() {
        replica.close();
    }

    @Test
    void create_isCheckedWithOneRead_andItsRetryMakesNoDuplicateAndNoCall() {
        Map<String, String> own = s3.newKey();

        Response first = capsule.create(own, KEY);
        Response retried = capsule.at(replica.url()).create(own, KEY);

        assertThat(first.<String>path("id")).matches("r2-[0-9a-f]{48}");
        assertThat(first.<Integer>path("generation")).isEqualTo(1);
        assertThat(retried.asString()).isEqualTo(first.asString());
        assertThat(s3.signedWith(own.get("access_key_id"))).containsExactly("GET");
        assertThat(capsule.create(good, KEY).statusCode()).isEqualTo(409);
        assertThat(capsule.list().<List<?>>path("credentials")).hasSize(1);
    }

    @Test
    void create_racingWithOneKey_makesOneSet() {
        assertThat(Concurrently.run(10, n -> onEither(n).create(good, KEY).<String>path("id")))
                .containsOnly(capsule.list().<String>path("credentials[0].id"));
        assertThat(capsule.list().<List<?>>path("credentials")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            secret_access_key, ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff, 422
            access_key_id,     an-unknown-access-key,                                            422
            bucket,            no-such-bucket,                                                   502
            bucket,            Capitals,                                                         400
            account_id,        evil.example.com.aaaaaaaaaaaaaaa,                                 400
            endpoint,          elsewhere,                                                        400
            """)
    void createAndRotate_withABadValue_changeNothing(String field, String value, int status) {
        String id = capsule.create(good).path("id");
        String before = capsule.list().asString();
        Map<String, String> bad = new HashMap<>(good);
        bad.put(field, value);

        assertThat(List.of(capsule.create(bad), capsule.rotate(id, bad, 1))).allSatisfy(response -> {
            assertThat(response.statusCode()).isEqualTo(status);
            assertThat(response.<Map<String, String>>path("$")).containsOnlyKeys("error");
            assertThat(response.asString()).doesNotContain(value);
        });
        assertThat(capsule.list().asString()).isEqualTo(before);
        assertThat(capsule.verify(id).<String>path("verdict")).isEqualTo("valid");
    }

    @Test
    void rotate_100TimesFromOneGenerationOnTwoReplicas_oneWinsAndNoSessionIsMisused() {
        String id = capsule.create(good).path("id");

        List<Integer> statuses =
                Concurrently.run(100, n -> onEither(n).rotate(id, good, 1).statusCode());

        assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
        assertThat(capsule.verify(id).<Integer>path("generation")).isEqualTo(2);
        assertThat(space.allLogs()).doesNotContain("HR000069");
    }

    @Test
    void rotate_whileTheProviderIsSlow_holdsNoLock_andLosesToARemoval() {
        String id = capsule.create(good).path("id");
        Map<String, String> next = s3.newKey();
        CompletableFuture<Void> checking = new CompletableFuture<>();
        CompletableFuture<Void> removed = new CompletableFuture<>();
        s3.onRequest(key -> {
            if (key.equals(next.get("access_key_id"))) {
                checking.complete(null);
                removed.join();
            }
        });
        CompletableFuture<Response> rotation = CompletableFuture.supplyAsync(() -> capsule.rotate(id, next, 1));
        checking.join();

        Response removal = capsule.at(replica.url()).remove(id, 1);
        removed.complete(null);

        assertThat(removal.statusCode()).isEqualTo(200);
        assertThat(rotation.join().statusCode()).isEqualTo(404);
    }

    @Test
    void remove_endsUseOnEveryReplica_isRepeatable_andCreateWorksAgain() {
        Map<String, String> own = s3.newKey();
        String id = capsule.create(own, KEY).path("id");
        capsule.at(replica.url()).objects("list").then().statusCode(200);
        int uses = s3.signedWith(own.get("access_key_id")).size();

        assertThat(List.of(2, 1, 1, 2, 3))
                .map(generation -> capsule.remove(id, generation).statusCode())
                .containsExactly(409, 200, 200, 200, 409);

        capsule.at(replica.url()).objects("list").then().statusCode(200);
        assertThat(capsule.at(replica.url()).verify(id).statusCode()).isEqualTo(404);
        assertThat(capsule.create(own, KEY).<String>path("status")).isEqualTo("revoked");
        assertThat(s3.signedWith(own.get("access_key_id"))).hasSize(uses);
        assertThat(capsule.create(own).<String>path("status")).isEqualTo("active");
    }

    @Test
    void anotherCapsulesId_looksLikeOneThatNeverExisted() {
        Capsule other = Capsule.provision(space);
        String foreign = other.create(good).path("id");
        Capsule trespasser = new Capsule(capsule.service(), other.id(), capsule.token());

        assertThat(List.of(foreign, "r2-" + "0".repeat(48)))
                .flatMap(id -> List.of(
                        capsule.verify(id),
                        capsule.rotate(id, good, 1),
                        capsule.remove(id, 1),
                        capsule.objects("list?credential_id=" + id),
                        trespasser.list(),
                        trespasser.remove(id, 1)))
                .map(response -> response.statusCode() + response.asString())
                .containsOnly("404{\"error\":\"not found\"}");
        assertThat(other.verify(foreign).<String>path("verdict")).isEqualTo("valid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            service = 'other'
            schema_version = 2
            capsule = '%s'
            id = 'moved'
            profile_id = 'other'
            generation = 2
            """)
    void ciphertext_movedAcrossAnIdentity_failsAuthenticationAndHealth(String change) throws SQLException {
        Capsule other = Capsule.provision(space);
        String id = capsule.create(good).path("id");
        String table = "postern_credential.credential_sets";
        space.update("update " + table + " set " + change.formatted(other.id()) + " where id = '" + id + "'");

        Response used = (change.startsWith("capsule") ? other : capsule).objects("list");
        Response health = Space.request(space.url(CREDENTIAL)).get("/healthz");
        space.update("delete from %s where capsule in ('%s', '%s')".formatted(table, capsule.id(), other.id()));

        assertThat(List.of(used, health))
                .map(response -> response.statusCode() + response.asString())
                .containsOnly("503{\"error\":\"credential storage is unavailable\"}");
        assertThat(Space.request(space.url(CREDENTIAL)).get("/healthz").statusCode())
                .isEqualTo(200);
    }

    @Test
    void retireAndFinalize_endTheCapsule_andItsTokenNeverWorksAgain() throws SQLException {
        String id = capsule.create(good).path("id");
        assertThat(capsule.provisionIn(space).statusCode()).isEqualTo(200);
        Capsule successor = new Capsule(capsule.service(), capsule.id(), "5".repeat(64));
        assertThat(successor.provisionIn(space).statusCode()).isEqualTo(409);
        assertThat(new Capsule(capsule.service(), "thief", capsule.token())
                        .provisionIn(space)
                        .statusCode())
                .isEqualTo(409);

        assertThat(List.of("finalize", "retire", "retire"))
                .map(verb -> capsule.end(space, verb).statusCode())
                .containsExactly(409, 200, 200);
        assertThat(capsule.list().statusCode()).isEqualTo(404);
        capsule.end(space, "finalize").then().statusCode(200);
        capsule.end(space, "finalize").then().statusCode(200);

        assertThat(space.update("delete from postern_credential.credential_sets where id = '" + id + "'"))
                .isZero();
        assertThat(capsule.provisionIn(space).statusCode()).isEqualTo(409);
        assertThat(successor.provisionIn(space).statusCode()).isEqualTo(200);
    }

    @Test
    void canary_isInNoAnswerLogOrRow_andEgressCannotReachTheSet() throws SQLException {
        Response created = capsule.create(good);
        String id = created.path("id");
        Capsule asEgress = new Capsule(capsule.service(), capsule.id(), space.token(EGRESS));
        String answers = created.asString()
                + capsule.list().asString()
                + capsule.verify(id).asString();

        assertThat(asEgress.list().statusCode()).isEqualTo(404);
        assertThat(List.of(answers, space.allLogs(), space.everyRow()))
                .noneMatch(text -> text.contains(good.get("secret_access_key"))
                        || text.contains(good.get("access_key_id"))
                        || text.contains(capsule.token()));
    }

    @Test
    void operatorsForm_setsTheCardinality_andAProfileWithoutAnAdapterStopsStartUp(@TempDir Path directory)
            throws IOException {
        String form = Files.readString(
                Installation.current().root().resolve("credential-svc/src/main/resources/shimpz.credentials.json"));
        Path file = Files.writeString(directory.resolve("form.json"), form.replace(Capsule.PROFILE, "ftp-login"));
        Map<String, String> setting = Map.of("postern.service.form", file.toString());
        assertThat(space.failToStart(CREDENTIAL, setting)).contains("ftp-login has no provider adapter");

        Files.writeString(file, form.replace("\"many\"", "\"one\""));
        // Like the specification's R2 manifest, this one does not list principal management.
        Path manifest = Files.writeString(
                directory.resolve("manifest.toml"),
                Files.readString(Installation.current().root().resolve("credential-svc/shimpz.driver.toml"))
                        .replaceAll("\"capsule\\.\\w+\",", ""));
        try (ServiceProcess single = space.startReplica(
                CREDENTIAL,
                Map.of("postern.service.form", file.toString(), "postern.service.manifest", manifest.toString()))) {
            Space.request(single.url(), space.token(CONTROLLER))
                    .body(Map.of("capsule_id", capsule.id(), "principal_token", capsule.token()))
                    .post("/v1/capsules/provision")
                    .then()
                    .statusCode(200);
            Capsule there = capsule.at(single.url());
            assertThat(Concurrently.run(6, n -> there.create(good).statusCode()))
                    .containsOnly(200, 409)
                    .containsOnlyOnce(200);
            there.remove(there.list().path("credentials[0].id"), 1).then().statusCode(200);
            assertThat(there.create(good).statusCode()).isEqualTo(200);
        }
    }

    private Capsule onEither(int n) {
        return n % 2 == 0 ? capsule : capsule.at(replica.url());
    }
}
