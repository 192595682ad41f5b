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
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** The authorization code flow, with <a href="https://www.rfc-editor.org/rfc/rfc7636">PKCE</a> S256. */
@Singleton
final class GrantConnector {
    private static final Logger LOG = Logger.getLogger(GrantConnector.class);
    private static final Duration FLOW_LIFETIME = Duration.ofMinutes(10);

    private final Adapters adapters;
    private final Flows flows;
    private final GrantStore store;

    private final TokenEndpoint endpoint;
    private final Keys keys;

    GrantConnector(Adapters adapters, Flows flows, GrantStore store, TokenEndpoint endpoint, Keys keys) {

        this.adapters = adapters;
        this.flows = flows;
        this.store = store;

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
        Map<String, String> parameters = new HashMap<>(adapter.settings().authorizationParameters());
        parameters.putAll(Map.of(
                "response_type",
                "code",
                "client_id",
                adapter.clientId(),
                "redirect_uri",
                redirectUri,
                "scope",
                adapter.settings().commaScopes() ? flow.scopes.replace(' ', ',') : flow.scopes,
                "state",
                state.reveal(),
                "code_challenge",
                challenge,
                "code_challenge_method",
                "S256"));
        return adapter.authorizationUrl()
                + (adapter.authorizationUrl().getRawQuery() == null ? "?" : "&")
                + TokenEndpoint.formEncoded(parameters);
    }

    /** Redeems the code that a flow came back with. If that fails, an existing grant stays as it is. */
    void finish(FlowRow flow, Secret code) {
        GrantRow grant = new GrantRow();
        grant.key = flow.target;
        grant.adapter = flow.adapter;
        grant.scopes = flow.scopes;
        Adapter adapter = adapters.require(flow.adapter, grant.scopeList());
        grant.host = adapter.provider().host();
        Secret verifier = new Secret(new String(flow.open(keys), US_ASCII));
        try {
            OAuthTokens tokens = endpoint.exchange(adapter, code, verifier, flow.redirectUri);
            keep(adapter, grant, tokens)
                    .filter(old -> adapter.revokesSingly() && old.adapter.equals(grant.adapter))
                    .ifPresent(old -> revokeReplaced(adapter, old, tokens));
        } catch (ProblemException e) {
            LOG.warnf("Could not connect %s: %s", flow.target, e.detail());
            throw e;
        }
    }

    /** Returns the grant that the new one has replaced. */
    private Optional<GrantRow> keep(Adapter adapter, GrantRow grant, OAuthTokens tokens) {
        try {
            TokenEndpoint.requireSufficient(adapter, grant.scopeList(), tokens);
            return store.replace(grant, () -> grant.keep(keys, tokens, true));
        } catch (RuntimeException e) {
            // Some providers revoke an account's whole consent, and would end a working grant with these tokens.
            if (adapter.revokesSingly() || store.find(grant.key).isEmpty()) {
                endpoint.discard(adapter, tokens);
            }
            throw e;
        }
    }

    private void revokeReplaced(Adapter adapter, GrantRow replaced, OAuthTokens fresh) {
        try {
            OAuthTokens old = replaced.tokens(keys);
            // A provider may issue the same token again.
            if (!old.access().equals(fresh.access())
                    && (old.refresh().isEmpty() || !old.refresh().equals(fresh.refresh()))) {
                endpoint.revoke(adapter, old);
            }
        } catch (ProblemException e) {
            LOG.warnf("The grant that %s replaced was not revoked: %s", replaced.key, e.detail());
        }
    }
}
