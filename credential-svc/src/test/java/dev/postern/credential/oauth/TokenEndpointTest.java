package dev.postern.credential.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that oidc-provider cannot be made to give: GitHub's, as its documentation has them, and broken ones. */
class TokenEndpointTest {
    private static final Secret CODE = new Secret("the-code");

    private final Queue<String> replies = new ArrayDeque<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, String> shared = new HashMap<>();

    TokenEndpointTest(@TempDir Path directory) throws IOException {
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String[] reply = replies.remove().split(" ", 2);
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.sendResponseHeaders(Integer.parseInt(reply[0]), reply.length == 1 ? -1 : 0);
            try (exchange) {
                exchange.getResponseBody().write(reply.length == 1 ? new byte[0] : reply[1].getBytes(UTF_8));
            }
        });
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        settings.putAll(Map.of(
                "client-id",
                "app",
                "client-secret-file",
                Files.writeString(directory.resolve("secret"), "hush\n").toString(),
                "token-url",
                url + "/token",
                "revocation-url",
                url + "/revoke"));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 {"access_token":"a","token_type":"bearer","scope":"read:user,repo"}      | ok
            200 {"access_token":"a","token_type":"BEARER","id_token":"x","more":{}}      | ok
            200 {"access_token":"a","token_type":"bearer","expires_in":28800,"refresh_token":"r"} | ok
            200 {"access_token":"a","token_type":"bearer","expires_in":28800}            | no refresh token
            200 {"access_token":"a","token_type":"bearer","expires_in":-1}               | expires_in
            200 {"access_token":"a","token_type":"bearer","scope":"repo"}                | scope-mismatch
            200 {"access_token":"a","token_type":"bearer","scope":"read:user,repo,gist"} | ok
            200 {"access_token":"a","token_type":"bot","scope":["user","repo"]}          | ok
            200 {"access_token":"a","expires_in":3600.0,"refresh_token":"r"}             | ok
            200 {"access_token":"a","expires_in":"3600","refresh_token":"r"}             | ok
            200 {"access_token":"a","expires_in":0,"refresh_token":""}                   | ok
            200 {"access_token":"a","scope":"repo https://example.com/Read:User"}        | ok
            200 {"ok":false,"error":"invalid_code"}                                      | grant-refused
            400 {"error":"redirect_uri_mismatch"}                                        | (redirect_uri_mismatch)
            400 {"error":"the-code"}                                                     | answered 400
            403 {"error":"unauthorized_client"}                                          | client-refused
            200 {"access_token":"a","token_type":"mac"}                                  | not of type bearer
            200 {"access_token":"a\\r\\nb","token_type":"bearer"}                        | visible ASCII
            200 {"token_type":"bearer"}                                                  | missing
            200 access_token=a&token_type=bearer                                         | without a token
            200 {"error":"bad_verification_code","error_description":"the-code"}         | grant-refused
            200 {"error":"incorrect_client_credentials"}                                 | client-refused
            503 {"error":"invalid_grant"}                                                | answered 503
            307 {}                                                                       | answered 307
            """)
    void exchange_reply_isTakenOrRefusedWithoutQuotingIt(String reply, String expected) {
        replies.addAll(List.of(reply, "204"));
        String outcome = "ok";
        try {
            assertThat(exchange().access()).isEqualTo(new Secret("a"));
        } catch (ProblemException e) {
            outcome = e.getMessage();
        }

        assertThat(outcome).contains(expected).doesNotContain("the-code");
        assertThat(requests.get(0)).contains("client_id=app&client_secret=hush&code=the-code&code_verifier=v");
        assertThat(requests).noneMatch(request -> request.contains("elsewhere"));
    }

    @Test
    void exchange_replyOver32KiB_isRefused() {
        replies.add("200 {\"access_token\":\"a\",\"token_type\":\"bearer\"}" + " ".repeat(32_768));

        assertThatThrownBy(this::exchange).hasMessageContaining("32 KiB");
    }

    @Test
    void refresh_withoutANewRefreshToken_keepsTheOld() {
        replies.add("200 {\"access_token\":\"b\",\"token_type\":\"bearer\"}");

        assertThat(new TokenEndpoint(config("github"))
                        .refresh(adapter("github"), List.of("repo"), new Secret("r"))
                        .refresh())
                .hasValue(new Secret("r"));
    }

    @Test
    void refresh_refusedAsAtlassianDoes_endsTheGrantAndBlamesNoClient() {
        replies.add("403 {\"error\":\"unauthorized_client\",\"error_description\":\"refresh_token is invalid\"}");
        assertThatThrownBy(() -> new TokenEndpoint(config("github"))
                        .refresh(adapter("github"), List.of("repo"), new Secret("r")))
                .hasMessageStartingWith("grant-refused");
    }

    @Test
    void discard_tokenThatGoogleCallsInvalid_countsAsRevoked() {
        replies.add("400 {\"error\":\"invalid_token\"}");
        OAuthTokens tokens = new OAuthTokens(new Secret("a"), Optional.empty(), Optional.empty());
        assertThat(new TokenEndpoint(config("cloudflare")).discard(adapter("cloudflare"), tokens))
                .isTrue();
    }

    @Test
    void exchange_throughAProxy_authenticatesTheTunnel(@TempDir Path directory) throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            shared.put("postern.oauth.proxy", "http://127.0.0.1:" + proxy.getLocalPort());
            shared.put(
                    "postern.oauth.proxy-credentials-file",
                    Files.writeString(directory.resolve("login"), "a:b\n").toString());
            settings.put("token-url", "https://provider.invalid/token");
            CompletableFuture<?> refused = CompletableFuture.runAsync(
                    () -> assertThatThrownBy(this::exchange).hasMessageContaining("provider-failed"));
            proxy.setSoTimeout(30_000);
            try (Socket client = proxy.accept()) {
                assertThat(new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                                .lines()
                                .takeWhile(line -> !line.isEmpty())
                                .toList())
                        .contains("CONNECT provider.invalid:443 HTTP/1.1", "Proxy-Authorization: Basic YTpi");
                client.getOutputStream().write("HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
            }
            refused.join();
        }
    }

    @Test
    void revoke_atGitHubWithAnExpiredToken_renewsItFirst() {
        replies.addAll(List.of("404 {}", "200 {\"access_token\":\"b\",\"token_type\":\"bearer\"}", "204"));

        new TokenEndpoint(config("github"))
                .revoke(
                        adapter("github"),
                        new OAuthTokens(new Secret("a"), Optional.of(new Secret("r")), Optional.empty()));

        assertThat(requests)
                .hasSize(3)
                .startsWith("DELETE /revoke {\"access_token\":\"a\"}")
                .endsWith("DELETE /revoke {\"access_token\":\"b\"}");
    }

    @ParameterizedTest
    @CsvSource({
        "github,     token-url, http://example.com/token, must be an https address",
        "github,     authorization-parameters.state, fixed,   cannot set",
        "github,     scopes,    gist,                     are fixed",
        "gitlab,     scopes,    api,                      custom-NAME",
        "custom-lab, scopes,    api,                      public API host",
        "custom-lab, routes,    POST /oauth/token,        no segment of it may spell"
    })
    void adapter_badSetting_stopsTheServiceByName(String id, String setting, String value, String expected) {
        settings.put(setting, value);

        assertThatThrownBy(() -> adapter(id)).hasMessageContainingAll("postern.oauth.adapters." + id, expected);
    }

    private OAuthTokens exchange() {
        OAuthTokens tokens = new TokenEndpoint(config("github"))
                .exchange(adapter("github"), CODE, new Secret("v"), "http://localhost/back");
        TokenEndpoint.requireSufficient(
                adapter("github"), List.of("repo", "public_repo", "read:user", "offline_access"), tokens);
        return tokens;
    }

    private Adapter adapter(String id) {
        return Adapter.of(id, config(id).adapters().get(id));
    }

    private OAuthConfig config(String id) {
        Map<String, String> properties = new HashMap<>(shared);
        settings.forEach((name, value) -> properties.put("postern.oauth.adapters." + id + "." + name, value));
        return new SmallRyeConfigBuilder()
                .withMapping(OAuthConfig.class)
                .withSources(new PropertiesConfigSource(properties, "test"))
                .build()
                .getConfigMapping(OAuthConfig.class);
    }
}
