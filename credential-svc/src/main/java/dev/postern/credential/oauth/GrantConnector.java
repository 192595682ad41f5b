package dev.postern.credential.oauth;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The authorization code flow, with <a href="https://www.rfc-editor.org/rfc/rfc7636">PKCE</a> S256. */
@Singleton
final class GrantConnector {
    private static final Duration FLOW_LIFETIME = Duration.ofMinutes(10);

    private final Adapters adapters;
    private final Flows flows;
    private final GrantStore store;
    private final Disconnector disconnector;
    private final TokenEndpoint endpoint;
    private final Keys keys;

    GrantConnector(
            Adapters adapters,
            Flows flows,
            GrantStore store,
            Disconnector disconnector,
            TokenEndpoint endpoint,
            Keys keys) {
        this.adapters = adapters;
        this.flows = flows;
        this.store = store;
        this.disconnector = disconnector;
        this.endpoint = endpoint;
        this.keys = keys;
    }

    /** Returns where to send the browser. Until it comes back with a code, an existing grant stays as it is. */
    String begin(GrantKey target, String adapterId, List<String> scopes, String browser, String redirectUri) {
        Adapter adapter = adapters.require(adapterId, scopes);
        Secret state = Secret.randomBase64Url(32);
        Secret verifier = Secret.randomBase64Url(64);
        FlowRow flow = new FlowRow();
        flow.stateHash = state.digest().hex();
        flow.target = target;
        flow.adapter = adapterId;
        flow.scopes = GrantRow.joined(scopes);
        flow.browser = browser;
        flow.redirectUri = redirectUri;
        flow.expiresAt = Instant.now().plus(FLOW_LIFETIME);
        flow.verifier = Sealed.of(keys, verifier.reveal().getBytes(US_ASCII), flow.identity());
        flows.add(flow);
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(verifier.digest().hex()));
        return adapter.authorizationUrl()
                + (adapter.authorizationUrl().getRawQuery() == null ? "?" : "&")
                + TokenEndpoint.formEncoded(Map.of(
                        "response_type",
                        "code",
                        "client_id",
                        adapter.clientId(),
                        "redirect_uri",
                        redirectUri,
                        "scope",
                        flow.scopes,
                        "state",
                        state.reveal(),
                        "code_challenge",
                        challenge,
                        "code_challenge_method",
                        "S256"));
    }

    /** Redeems the code that a flow came back with. */
    void finish(FlowRow flow, Secret code) {
        GrantRow grant = new GrantRow();
        grant.key = flow.target;
        grant.adapter = flow.adapter;
        grant.scopes = flow.scopes;
        Adapter adapter = adapters.require(flow.adapter, grant.scopeList());
        grant.host = adapter.provider().host();
        Secret verifier = new Secret(new String(flow.open(keys), US_ASCII));
        // Before the exchange: some providers revoke a user's whole consent, and would take the new tokens with it.
        disconnector.disconnect(flow.target);
        OAuthTokens tokens = endpoint.exchange(adapter, grant.scopeList(), code, verifier, flow.redirectUri);
        try {
            grant.keep(keys, tokens, true);
            if (!store.insert(grant)) {
                throw new ProblemException(
                        409,
                        "grant-changed",
                        "Someone else connected this account at the same time. Reload the page to see it.");
            }
        } catch (RuntimeException e) {
            endpoint.discard(adapter, tokens);
            throw e;
        }
    }
}
