package dev.postern.credential.oauth;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.crypto.Identity;
import dev.postern.crypto.UnauthenticEnvelopeException;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An OAuth grant. Its envelope is bound to all that decides where and how long its tokens are used. */
@Entity
@Table(name = "oauth_grants")
class GrantRow implements SealedRow {
    private static final Duration REFRESH_MARGIN = Duration.ofSeconds(60);

    @EmbeddedId
    GrantKey key;

    String adapter;
    String host;
    String scopes;
    long generation;
    boolean usable;
    boolean refreshable;

    @Nullable
    Instant expiresAt;

    Sealed secret;

    /** The scopes as the provider last listed them. They are only shown. */
    @Nullable
    String granted;

    /** Whether the API has answered 401 to the access token. */
    boolean rejected;

    /** The refresh under way. Any other change clears it, and so makes that refresh lose. */
    @Nullable
    UUID lease;

    @Nullable
    Instant leaseEnds;

    /** Seals tokens under the next generation. */
    void keep(Keys keys, OAuthTokens tokens, boolean mayBeUsed) {
        generation++;
        usable = mayBeUsed;
        refreshable = tokens.refresh().isPresent();
        expiresAt = tokens.expiresAt().orElse(null);
        rejected = false;
        tokens.granted()
                .ifPresent(scopes -> granted = scopes.stream()
                        .filter(scope -> !tokens.isQuotedIn(scope))
                        .collect(joining(" ")));
        lease = null;
        leaseEnds = null;
        ObjectNode json =
                StrictJson.object().put("access_token", tokens.access().reveal());
        tokens.refresh().ifPresent(token -> json.put("refresh_token", token.reveal()));
        secret = Sealed.of(keys, StrictJson.write(json), identity());
    }

    OAuthTokens tokens(Keys keys) {
        try {
            JsonNode json = StrictJson.parse(open(keys));
            return new OAuthTokens(
                    new Secret(json.path("access_token").asText()),
                    json.optional("refresh_token").map(token -> new Secret(token.asText())),
                    Optional.ofNullable(expiresAt));
        } catch (UnauthenticEnvelopeException e) {
            throw new ProblemException(
                    503,
                    "credential-unauthentic",
                    "The grant " + key.id() + " cannot be decrypted. Remove it, and connect it again.");
        }
    }

    List<String> scopeList() {
        return List.of(scopes.split(" ", -1));
    }

    boolean lasts(Duration time) {
        return expiresAt == null || expiresAt.isAfter(Instant.now().plus(time));
    }

    boolean needsRefresh() {
        return usable && refreshable && (rejected || !lasts(REFRESH_MARGIN));
    }

    boolean isLeased() {
        return leaseEnds != null && leaseEnds.isAfter(Instant.now());
    }

    /** The form of scopes in a row, and in a request to a provider. */
    static String joined(List<String> scopes) {
        return scopes.stream().distinct().sorted().collect(joining(" "));
    }

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public Sealed envelope() {
        return secret;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array()
                .add("postern-oauth-grant")
                .add(key.toJson())
                .add(adapter)
                .add(host)
                .add(scopes)
                .add(generation)
                .add(usable)
                .add(expiresAt == null ? 0 : expiresAt.getEpochSecond());
    }
}
