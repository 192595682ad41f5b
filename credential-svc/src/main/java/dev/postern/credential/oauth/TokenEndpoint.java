package dev.postern.credential.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.tls.OutboundProxy;
import dev.postern.service.tls.TrustedAuthorities;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The broker's calls to providers. Each is sent once, follows no redirect, and has 10 s and 32 KiB.
 *
 * <p>The Nimbus OAuth SDK is not used. It holds replies to the RFC, and nearly all of this class is what providers do otherwise.
 */
@Startup(1) // Before any other HTTP client, since the JDK reads its setting for proxies once.
@Singleton
final class TokenEndpoint {
    static final Duration LIMIT = Duration.ofSeconds(10);
    static final String GRANT_REFUSED = "grant-refused";

    private static final int MAX_BYTES = 32_768;
    /** The provider's own word that a code or a refresh token is no longer good. The others are GitHub's and Slack's. */
    private static final Set<String> DEAD = Set.of(
            "invalid_grant", "bad_refresh_token", "bad_verification_code", "invalid_code", "invalid_refresh_token");

    private static final Set<String> BAD_CLIENT = Set.of(
            "invalid_client",
            "unauthorized_client",
            "incorrect_client_credentials",
            "invalid_client_id",
            "bad_client_secret");

    private final HttpClient http;
    private final Optional<Secret> proxyAuthorization;

    private record Answer(int status, JsonNode json) {}

    TokenEndpoint(OAuthConfig config) {
        // The JDK would otherwise keep Basic credentials from a proxy that tunnels.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        config.caFiles()
                .ifPresent(files -> builder.sslContext(
                        TrustedAuthorities.context(TrustedAuthorities.systemAnd("postern.oauth.ca-files", files))));
        Optional<OutboundProxy> proxy =
                OutboundProxy.of("postern.oauth", config.proxy(), config.proxyCredentialsFile());
        proxy.ifPresent(through ->
                builder.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(through.host(), through.port()))));
        this.proxyAuthorization = proxy.flatMap(OutboundProxy::login)
                .map(login -> new Secret(basic(login.user(), login.password().reveal())));
        this.http = builder.build();
    }

    OAuthTokens exchange(Adapter adapter, Secret code, Secret verifier, String redirectUri) {
        return obtain(
                adapter,
                Map.of(
                        "grant_type",
                        "authorization_code",
                        "code",
                        code.reveal(),
                        "code_verifier",
                        verifier.reveal(),
                        "redirect_uri",
                        redirectUri));
    }

    /** Throws unless the tokens have every scope that is needed, and can last as long as was asked. */
    static void requireSufficient(Adapter adapter, List<String> needed, OAuthTokens tokens) {
        List<String> missing = tokens.granted()
                .map(granted -> adapter.missing(needed, granted))
                .orElse(List.of());
        if (!missing.isEmpty()) {
            throw new ProblemException(
                    422, "scope-mismatch", "The OAuth provider did not grant " + String.join(", ", missing) + ".");
        }
        if (tokens.lackRefresh(needed)) {
            throw failed(
                    "gave no refresh token, although offline_access was asked for. The application there must allow the Refresh Token grant");
        }
    }

    /** Throws a problem with the code {@link #GRANT_REFUSED} only if trying again cannot help. */
    OAuthTokens refresh(Adapter adapter, List<String> scopes, Secret refreshToken) {
        OAuthTokens tokens = obtain(adapter, refreshing(refreshToken)).orRefreshWith(Optional.of(refreshToken));
        try {
            requireSufficient(adapter, scopes, tokens);
        } catch (ProblemException e) {
            discard(adapter, tokens);
            throw e;
        }
        return tokens;
    }

    /** Returns only once the provider has confirmed each token, the refresh token first. */
    void revoke(Adapter adapter, OAuthTokens tokens) {
        adapter.revocationUrl().ifPresent(url -> {
            if (adapter.dialect() == Dialect.GITHUB) {
                revokeAtGitHub(adapter, url, tokens);
            } else {
                tokens.refresh().ifPresent(token -> revoke(adapter, url, token, "refresh_token"));
                revoke(adapter, url, tokens.access(), "access_token");
            }
        });
    }

    /** Revokes tokens that are not kept. Returns whether the provider confirmed it. */
    boolean discard(Adapter adapter, OAuthTokens tokens) {
        try {
            revoke(adapter, tokens);
            return adapter.revocationUrl().isPresent();
        } catch (ProblemException e) {
            return false;
        }
    }

    static String formEncoded(Map<String, String> parameters) {
        return new TreeMap<>(parameters)
                .entrySet().stream()
                        .map(each -> each.getKey() + "="
                                + URLEncoder.encode(each.getValue(), UTF_8).replace("+", "%20"))
                        .collect(joining("&"));
    }

    /** A provider's own text is never passed on, since it can quote a code or a token. */
    static ProblemException failed(String what) {
        return new ProblemException(502, "provider-failed", "The OAuth provider " + what + ".");
    }

    private OAuthTokens obtain(Adapter adapter, Map<String, String> form) {
        Instant askedAt = Instant.now();
        Answer answer = post(adapter, adapter.tokenUrl(), form);
        String error = answer.json().path("error").asText("");
        // An error code is words joined by _, which no code, token or secret is.
        String said =
                error.matches("[a-z]{2,16}(_[a-z]{2,16}){1,4}") && !form.containsValue(error) ? " (" + error + ")" : "";
        // This is how Atlassian reports a dead refresh token.
        boolean deadAtAtlassian =
                form.containsKey("refresh_token") && answer.status() == 403 && error.equals("unauthorized_client");
        if ((DEAD.contains(error) && answer.status() < 500) || deadAtAtlassian) {
            throw new ProblemException(
                    422, GRANT_REFUSED, "The OAuth provider no longer accepts the grant" + said + ".");
        }
        if (BAD_CLIENT.contains(error)) {
            throw new ProblemException(
                    502, "client-refused", "The OAuth provider refused the Space's client id or secret" + said + ".");
        }
        if (answer.status() / 100 != 2 || !error.isEmpty() || !answer.json().isObject()) {
            throw failed("answered " + answer.status() + " without a token" + said);
        }
        return OAuthTokens.fromReply(answer.json(), askedAt);
    }

    private void revoke(Adapter adapter, URI url, Secret token, String hint) {
        Answer answer = post(adapter, url, Map.of("token", token.reveal(), "token_type_hint", hint));
        // RFC 7009 has 200 for a token that is dead already. Google answers 400.
        boolean dead =
                answer.status() == 400 && answer.json().path("error").asText().equals("invalid_token");
        if (answer.status() / 100 != 2 && !dead) {
            throw failed("answered " + answer.status() + " to the revocation");
        }
    }

    /** GitHub revokes by a live access token only, so one that has expired is first renewed. */
    private void revokeAtGitHub(Adapter adapter, URI url, OAuthTokens tokens) {
        byte[] body = StrictJson.write(
                StrictJson.object().put("access_token", tokens.access().reveal()));
        int status = send(HttpRequest.newBuilder(url)
                        .header("Authorization", basic(adapter))
                        .header("Content-Type", "application/json")
                        .method("DELETE", HttpRequest.BodyPublishers.ofByteArray(body)))
                .status();
        if (status == 404 && tokens.refresh().isPresent()) {
            JsonNode renewed = post(
                            adapter,
                            adapter.tokenUrl(),
                            refreshing(tokens.refresh().get()))
                    .json();
            if (!DEAD.contains(renewed.path("error").asText())) {
                Secret access = OAuthTokens.fromReply(renewed, Instant.now()).access();
                revokeAtGitHub(adapter, url, new OAuthTokens(access, Optional.empty(), Optional.empty()));
            }
        } else if (status != 204 && status != 404) {
            throw failed("answered " + status + " to the revocation");
        }
    }

    private Answer post(Adapter adapter, URI url, Map<String, String> parameters) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(url).header("Content-Type", "application/x-www-form-urlencoded");
        Map<String, String> form = new HashMap<>(parameters);
        if (adapter.dialect() == Dialect.BASIC) {
            request.header("Authorization", basic(adapter));
        } else {
            form.put("client_id", adapter.clientId());
            form.put("client_secret", adapter.clientSecret().text());
        }
        return send(request.POST(HttpRequest.BodyPublishers.ofString(formEncoded(form))));
    }

    private Answer send(HttpRequest.Builder request) {
        long end = System.nanoTime() + LIMIT.toNanos();
        proxyAuthorization.ifPresent(value -> request.header("Proxy-Authorization", value.reveal()));
        try {
            HttpResponse<TimedBody> response = http.send(
                    request.timeout(LIMIT)
                            .header("Accept", "application/json")
                            .header("User-Agent", "postern")
                            .build(),
                    head -> TimedBody.within(Duration.ofNanos(end - System.nanoTime()))
                            .apply(head));
            try (TimedBody body = response.body()) {
                byte[] bytes = body.readNBytes(MAX_BYTES + 1);
                if (bytes.length > MAX_BYTES) {
                    throw failed("answered with more than 32 KiB");
                }
                return new Answer(response.statusCode(), StrictJson.parse(bytes));
            } catch (MalformedJsonException e) {
                return new Answer(response.statusCode(), MissingNode.getInstance());
            }
        } catch (IOException e) {
            throw failed("could not be reached, or did not answer within " + LIMIT.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed("did not answer");
        }
    }

    private static Map<String, String> refreshing(Secret refreshToken) {
        return Map.of("grant_type", "refresh_token", "refresh_token", refreshToken.reveal());
    }

    /** RFC 6749 has both parts form-encoded first. */
    private static String basic(Adapter adapter) {
        return basic(
                URLEncoder.encode(adapter.clientId(), UTF_8),
                URLEncoder.encode(adapter.clientSecret().text(), UTF_8));
    }

    private static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }
}
