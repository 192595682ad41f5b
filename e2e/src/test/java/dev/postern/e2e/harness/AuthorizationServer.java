package dev.postern.e2e.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.local.Installation;
import dev.postern.local.Ports;
import dev.postern.spec.value.Secret;
import io.restassured.RestAssured;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A running {@code authorization-server.mjs}, which is oidc-provider with faults that a test can switch on. */
public final class AuthorizationServer implements AutoCloseable {
    public static final String HOST = "login.example.com";

    private final Path directory;
    private final String adminOrigin;
    private final Secret clientSecret =
            new Secret("needs: encoding+" + Secret.randomToken().reveal());
    private final Secret serviceToken = Secret.randomToken();
    private final int port = Ports.free().database();
    private Process process;

    AuthorizationServer(Path directory, String adminOrigin) throws IOException {
        this.directory = directory;
        this.adminOrigin = adminOrigin;
        Files.writeString(directory.resolve("client-secret"), clientSecret.reveal() + "\r\n");
        Files.writeString(
                directory.resolve("notes.sha256"), serviceToken.digest().hex());
    }

    /** The lines of {@code postern.properties} that register a Space here. */
    String settings() {
        return Stream.of("cloudflare", "custom-example")
                        .map(id -> """
                                postern.oauth.adapters.%1$s.client-id=%1$s
                                postern.oauth.adapters.%1$s.client-secret-file=%3$s/client-secret
                                postern.oauth.adapters.%1$s.authorization-url=%2$s/auth
                                postern.oauth.adapters.%1$s.token-url=%2$s/token
                                postern.oauth.adapters.%1$s.revocation-url=%2$s/token/revocation
                                """.formatted(id, url(), directory))
                        .collect(joining())
                + "postern.egress.host-map.\"" + HOST + "\"=127.0.0.1:" + port + "\n" + """
                postern.oauth.adapters.custom-example.dialect=post
                        postern.oauth.adapters.custom-example.revokes-singly=true
                        postern.oauth.adapters.custom-example.authorization-parameters.access_type=offline
                postern.oauth.adapters.custom-example.api-host=api.example.com
                postern.oauth.adapters.custom-example.scopes=notes, offline_access
                postern.oauth.adapters.custom-example.routes=GET /notes/*, POST /notes
                postern.oauth.service-hash-files.notes=%s/notes.sha256
                """.formatted(directory);
    }

    /** Started only when a test first asks for it. */
    synchronized AuthorizationServer started() throws IOException {
        assumeTrue(
                System.getenv("POSTERN_MCP_CLIENTS") != null || "true".equals(System.getenv("CI")),
                "needs oidc-provider, which ./postern test provides");
        if (process == null) {
            Path script = Installation.current().root().resolve("e2e/src/test/clients/authorization-server.mjs");
            Path log = directory.resolve("authorization-server.log");
            process = new ProcessBuilder(
                            "node",
                            script.toString(),
                            Integer.toString(port),
                            adminOrigin,
                            directory + "/client-secret")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            assertThat(Eventually.get(
                            () -> Unchecked.get(() -> Files.readString(log)),
                            text -> text.contains("listening") || !process.isAlive()))
                    .contains("listening");
        }
        return this;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** The bearer with which the Service {@code notes} may fetch its tokens. */
    public String serviceToken() {
        return serviceToken.reveal();
    }

    /** No fault, tokens that last an hour, and nothing on record. */
    public void reset() {
        control(Map.of("fault", "", "lifetime", 3600, "refreshes", 0, "issued", List.of()));
    }

    /** {@code deny}, {@code extra-scope}, {@code missing-scope}, {@code no-expiry}, {@code 503}, {@code hang}, or empty for none. */
    public void fault(String fault) {
        control(Map.of("fault", fault));
    }

    public void lifetime(int seconds) {
        control(Map.of("lifetime", seconds));
    }

    /** As when a person withdraws their consent at the provider. */
    public void end(String refreshToken) {
        control(Map.of("end", refreshToken));
    }

    public String clientSecret() {
        return clientSecret.reveal();
    }

    /** How often it has renewed a token, or issued one for client credentials. */
    public int refreshes() {
        return control(Map.of()).getInt("refreshes");
    }

    /** The tokens that it would still accept: each access token, then its refresh token. */
    public List<String> live() {
        return control(Map.of()).getList("live");
    }

    /** Every code, verifier and token that it has seen, and the client secret. */
    public String[] secrets() {
        return Stream.concat(control(Map.of()).<String>getList("issued").stream(), Stream.of(clientSecret.reveal()))
                .toArray(String[]::new);
    }

    /** Does what a person would at an authorization URL, and returns where the browser is then sent. */
    public String consent(String authorizationUrl) {
        Map<String, String> cookies = new HashMap<>();
        String address = authorizationUrl;
        while (!address.startsWith(adminOrigin)) {
            Response step = RestAssured.given()
                    .urlEncodingEnabled(false)
                    .cookies(cookies)
                    .redirects()
                    .follow(false)
                    .request(address.contains("/interaction/") ? "POST" : "GET", address);
            assertThat(step.header("Location")).as(step.asString()).isNotNull();
            cookies.putAll(step.cookies());
            address = URI.create(url()).resolve(step.header("Location")).toString();
        }
        return address;
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private JsonPath control(Map<String, ?> changes) {
        return Space.request(URI.create(url())).body(changes).post("/control").jsonPath();
    }
}
