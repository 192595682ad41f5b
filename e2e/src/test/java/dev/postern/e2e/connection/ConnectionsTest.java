package dev.postern.e2e.connection;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.AuthorizationServer;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Gitea;
import dev.postern.e2e.harness.KeyFiles;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class ConnectionsTest {
    private static final String HOST = "api.example.com";

    private final Space space;
    private final Provider provider;

    @TempDir
    Path directory;

    ConnectionsTest(Space space) {
        this.space = space;
        this.provider = space.provider();
    }

    @BeforeEach
    void reset() {
        provider.reset();
    }

    @Test
    void token_servesAnImportedAndAPythonAssistantOnGitea_andOneRotationChangesBoth() throws Exception {
        Gitea gitea = space.gitea();
        String repository = gitea.repository("connected");
        gitea.api()
                .body(Map.of("title", "First"))
                .post(repository + "/issues")
                .then()
                .statusCode(201);
        Team team = space.newTeamWithDefaults();
        Connected forge = Connected.to(Gitea.HOST, team, directory);
        forge.create("token", "0123456789abcdef0123456789abcdef01234567\n").expect(0);
        assertThat(forge.install(forge.imports().project("api"), "api-key=shared")
                        .expect(0)
                        .out())
                .contains("Bound    api-key to shared")
                .doesNotContain("Still to set");
        forge.install(Forge.at(Gitea.HOST).write(), "key=shared").expect(0);
        assertThat(forge.verify("--path", "/api/v1/user").expect(1).out()).contains("invalid", "401");
        assertThat(forge.read("api/v1/user").<Integer>path("failure.http_status"))
                .isEqualTo(401);
        Response waiting = Forge.comment(team, "acme/connected", "Asked before the rotation.");

        assertThat(forge.cli()
                        .piped("\uFEFF" + gitea.token() + " \r\n", "connection", "rotate", team.id(), "shared")
                        .expect(0)
                        .out())
                .contains("generation 2", "api, forge");

        assertThat(forge.read("api/v1/user").<String>path("result.body.login")).isEqualTo(Gitea.USER);
        assertThat(team.answer(waiting, true).<String>path("result.text")).isEqualTo("201");
        assertThat(forge.verify("--path", "/api/v1/user").expect(0).out()).contains("is valid");
        assertThat(forge.verify("--path", "/api/v1/version").out()
                        + forge.verify().out())
                .doesNotContain("is valid");
        assertThat(forge.cli()
                        .run("connection", "list", team.id(), "--json")
                        .json()
                        .at("/connections/0/used_at")
                        .asText())
                .isNotEmpty();
        forge.cli()
                .piped("x", "connection", "rotate", team.id(), "shared", "--generation", "1")
                .expect(1);
        assertThat(forge.cli()
                        .piped("other", "secret", "set", team.id(), "api", "api-key")
                        .expect(1)
                        .err())
                .contains("credential-bound");
        assertThat(forge.cli()
                        .run("connection", "remove", team.id(), "shared")
                        .expect(1)
                        .err())
                .contains("api, forge will stop working");
        forge.cli().run("connection", "remove", team.id(), "shared", "--yes").expect(0);
        forge.create("token", gitea.token()).expect(0);
        assertThat(forge.read("api/v1/user").<String>path("calls[0].reason")).contains("has been removed");
        assertKeptSecret(gitea.token());
    }

    @Test
    void anotherTeamAnotherHostAndTheController_getNothing() throws Exception {
        String token = Secret.randomToken().reveal();
        Connected own = Connected.to(HOST, space.newTeam(), directory);
        own.create("token", token).expect(0);
        String id = own.team().captain().get(own.team().path("/connections")).path("connections[0].id");
        Connected elsewhere = Connected.to("other.example.com", own.team(), directory);
        Connected neighbour = Connected.to(HOST, space.newTeam(), directory);
        String open = "/connections/" + id + "/open";

        assertThat(elsewhere
                        .install(elsewhere.imports().project("api"), "api-key=shared")
                        .expect(1)
                        .err())
                .contains("names the host other.example.com");
        neighbour
                .install(neighbour.imports().project("api"), "api-key=shared@" + id)
                .expect(1);
        assertThat(own.create("token", token).expect(1).err()).contains("name-taken");
        assertThat(own.team().brain().get(own.team().path("/connections")).statusCode())
                .isEqualTo(403);
        assertThat(space.internal(CONTROLLER, CREDENTIAL)
                        .body(Map.of("host", HOST))
                        .post(own.team().path(open))
                        .statusCode())
                .isEqualTo(403);
        assertThat(space.internal(EGRESS, CREDENTIAL)
                        .body(Map.of("host", HOST))
                        .post(neighbour.team().path(open))
                        .asString())
                .doesNotContain(token);
        space.update(
                "update postern_credential.credential_sets set hosts = 'other.example.com' where id = '" + id + "'");
        assertThat(space.internal(EGRESS, CREDENTIAL)
                        .body(Map.of("host", "other.example.com"))
                        .post(own.team().path(open))
                        .<String>path("fault"))
                .contains("does not name this host");
        assertThat(space.internal(EGRESS, CREDENTIAL)
                        .body(Map.of("host", HOST))
                        .post(own.team().path(open))
                        .<String>path("values.value"))
                .isEqualTo(token);
        assertThat(own.team()
                        .captain()
                        .get("/v1/capsules/" + own.team().id() + "/drivers/postern-credential")
                        .<List<?>>path("credentials"))
                .isEmpty();
        space.operator().delete(own.team().path("")).then().statusCode(200);
        assertThat(space.update("update postern_credential.credential_sets set label = label where id = '" + id + "'"))
                .isZero();
    }

    @Test
    void basic_isAcceptedByGitea_andItsPairIsScreened() throws Exception {
        Map<String, String> login =
                Map.of("user", Gitea.USER, "password", space.gitea().token());
        String pair = Base64.getEncoder().encodeToString((Gitea.USER + ":" + login.get("password")).getBytes(UTF_8));

        assertThat(Connected.to(Gitea.HOST, space.newTeam(), directory)
                        .with("basic", login)
                        .read("api/v1/user")
                        .<String>path("result.body.login"))
                .isEqualTo(Gitea.USER);
        provider.on("/echo", Reply.json(200, "\"" + pair + "\""));
        assertThat(Connected.to(HOST, space.newTeam(), directory)
                        .with("basic", login)
                        .read("echo")
                        .<String>path("calls[0].reason"))
                .contains("echoed");
        assertKeptSecret(pair, login.get("password"));
    }

    @Test
    void clientCredentials_mintOnceAcrossReplicas_andRenewBeforeExpiry() throws Exception {
        AuthorizationServer oauth = space.oauth();
        oauth.reset();
        Connected api = Connected.to(HOST, space.newTeam(), directory);
        String values = "{\"token_url\":\"https://" + AuthorizationServer.HOST
                + "/token\",\"client_id\":\"cloudflare\",\"client_secret\":\"wrong\"}";
        assertThat(api.create("client-credentials", values).expect(1).err()).contains("refused to issue a token");
        api.with(
                "client-credentials",
                Map.of(
                        "token_url",
                        "https://" + AuthorizationServer.HOST + "/token",
                        "client_id",
                        "cloudflare",
                        "client_secret",
                        oauth.clientSecret()));
        String open = api.team()
                .path("/connections/"
                        + api.team()
                                .captain()
                                .get(api.team().path("/connections"))
                                .path("connections[0].id") + "/open");
        int before = oauth.refreshes();

        try (ServiceProcess replica = space.startReplica(CREDENTIAL, Map.of())) {
            List<String> opened = Concurrently.run(
                    8,
                    n -> Space.request(n % 2 == 0 ? replica.url() : space.url(CREDENTIAL), space.token(EGRESS))
                            .body(Map.of("host", HOST))
                            .post(open)
                            .asString());
            assertThat(Set.copyOf(opened))
                    .singleElement()
                    .asString()
                    .contains("value")
                    .doesNotContain("fault", "client_secret");
        }

        assertThat(oauth.refreshes()).isEqualTo(before + 1);
        oauth.lifetime(20);
        api.verify().expect(0);
        oauth.lifetime(3600);
        api.read("first");
        oauth.fault("503");
        assertThat(api.read("unrenewed").<String>path("status")).isEqualTo("completed");
        oauth.fault("");
        Eventually.get(
                () -> api.read("later").path("status") + " " + oauth.refreshes(),
                seen -> seen.equals("completed " + (before + 3)));
        assertThat(provider.requests().stream()
                        .map(request ->
                                request.header("authorization").orElseThrow().substring("Bearer ".length()))
                        .distinct())
                .hasSize(2)
                .isSubsetOf(oauth.secrets());
        assertKeptSecret(oauth.secrets());
    }

    @Test
    void gitHubApp_signsAJwt_andAsksOnlyForItsRepositoriesAndPermissions() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2_048);
        KeyPair pair = generator.generateKeyPair();
        String key = Base64.getMimeEncoder()
                .encodeToString(org.bouncycastle.asn1.pkcs.PrivateKeyInfo.getInstance(
                                pair.getPrivate().getEncoded())
                        .parsePrivateKey()
                        .toASN1Primitive()
                        .getEncoded());
        String pem = "-----BEGIN RSA PRIVATE KEY-----\r\n" + key + "\r\n-----END RSA PRIVATE KEY-----\r\n";
        String token = "ghs_" + Secret.randomToken().reveal();
        String mint = "/app/installations/42/access_tokens";
        provider.on(
                mint,
                Reply.from(request -> Unchecked.get(() -> {
                    String[] jwt = request.header("authorization")
                            .orElseThrow()
                            .substring("Bearer ".length())
                            .split("\\.", -1);
                    Signature signature = Signature.getInstance("SHA256withRSA");
                    signature.initVerify(pair.getPublic());
                    signature.update((jwt[0] + "." + jwt[1]).getBytes(UTF_8));
                    JsonNode claims = StrictJson.parse(Base64.getUrlDecoder().decode(jwt[1]));
                    long now = Instant.now().getEpochSecond();
                    return signature.verify(Base64.getUrlDecoder().decode(jwt[2]))
                                    && claims.path("iss").asText().equals("7")
                                    && claims.path("iat").asLong() <= now
                                    && claims.path("exp").asLong() > now
                                    && claims.path("exp").asLong() <= now + 600
                            ? Reply.json(
                                    201,
                                    "{\"token\":\"" + token + "\",\"expires_at\":\""
                                            + Instant.now().plusSeconds(3_600) + "\"}")
                            : Reply.json(401, "{}");
                })));
        Connected github = Connected.to("api.github.com", space.newTeam(), directory);
        assertThat(github.create("github-app", "{\"app_id\":7,\"installation_id\":42,\"private_key\":\"not a key\"}")
                        .expect(1)
                        .err())
                .contains("private_key");
        assertThat(github.create(
                                "github-app",
                                "{\"app_id\":7,\"installation_id\":42,\"private_key\":\"x\",\"repositories\":[]}")
                        .expect(1)
                        .err())
                .contains("repositories");

        github.with(
                "github-app",
                Map.of(
                        "app_id",
                        7,
                        "installation_id",
                        42,
                        "private_key",
                        pem,
                        "repositories",
                        List.of("acme/app"),
                        "permissions",
                        "issues:write"));

        assertThat(List.of(github.read("repos/acme/app"), github.read("repos/acme/app")))
                .map(response -> response.<String>path("status"))
                .containsOnly("completed");
        assertThat(provider.requests("/repos/acme/app"))
                .map(request -> request.header("authorization").orElseThrow())
                .containsOnly("Bearer " + token);
        assertThat(provider.requests(mint))
                .map(Received::body)
                .hasSize(2)
                .containsOnly("{\"repositories\":[\"app\"],\"permissions\":{\"issues\":\"write\"}}");
        provider.on("/echo", Reply.json(200, "\"" + token + "\""));
        assertThat(github.read("echo").<String>path("calls[0].reason")).contains("echoed");
        assertKeptSecret(token, key.substring(200, 220));
        assertThat(github.read("repos/acme/app").<String>path("status")).isEqualTo("completed");
        assertThat(provider.requests(mint)).hasSize(2);
    }

    @Test
    void awsSigV4_readsAndWritesMinio() throws Exception {
        Map<String, String> key = space.s3().newKey();
        Map<String, String> values = Map.of(
                "access_key_id",
                key.get("access_key_id"),
                "secret_access_key",
                key.get("secret_access_key"),
                "region",
                "auto",
                "service",
                "s3");
        Connected s3 = Connected.to(S3Server.HOST, space.newTeam(), directory).with("aws-sigv4", values);
        String object = key.get("bucket") + "/notes/café + tea (1).txt";

        Response written = s3.team().invoke("api", "write", Map.of("path", object, "body", "Signed."));

        assertThat(written.<Integer>path("result.status"))
                .as(written.asString())
                .isEqualTo(200);
        assertThat(s3.read(object).<String>path("result.body")).isEqualTo("Signed.");
        assertThat(s3.team()
                        .invoke("api", "read", Map.of("path", key.get("bucket"), "prefix", "notes/café + "))
                        .<String>path("result.body"))
                .contains("tea (1).txt");
        s3.verify("--path", "/" + key.get("bucket")).expect(0);
        provider.on(
                "/echo",
                Reply.from(request ->
                        Reply.json(200, "\"" + request.header("authorization").orElseThrow() + "\"")));
        assertThat(Connected.to(HOST, space.newTeam(), directory)
                        .with("aws-sigv4", values)
                        .read("echo")
                        .<String>path("calls[0].reason"))
                .contains("echoed");
        assertKeptSecret(key.get("secret_access_key"), key.get("access_key_id"));
    }

    /** Also moves everything to a new key, which fails unless each envelope opens. */
    private void assertKeptSecret(String... canaries) throws Exception {
        assertThat(space.everyRow() + space.allLogs()).doesNotContain(canaries);
        String key = "after-" + Secret.randomToken().reveal().substring(0, 8);
        KeyFiles.activate(space, key);
        Eventually.get(() -> space.operator().post("/v1/keys/reseal"), report -> KeyFiles.allUnder(key, report));
    }
}
