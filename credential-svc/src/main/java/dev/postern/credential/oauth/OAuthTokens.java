package dev.postern.credential.oauth;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a provider issued for one grant. */
record OAuthTokens(Secret access, Optional<Secret> refresh, Optional<Instant> expiresAt) {
    private static final String OFFLINE = "offline_access";
    private static final long MAX_LIFETIME_SECONDS = 31_536_000;

    /** Reads a successful reply as <a href="https://www.rfc-editor.org/rfc/rfc6749#section-5.1">RFC 6749</a> does. */
    static OAuthTokens fromReply(JsonNode reply, Instant askedAt) {
        if (!reply.path("token_type").asText().equalsIgnoreCase("bearer")) {
            throw TokenEndpoint.failed("issued a token that is not of type bearer");
        }
        Optional<Instant> expiresAt = present(reply, "expires_in").map(seconds -> {
            if (!seconds.asText().matches("[1-9][0-9]{0,17}")) {
                throw TokenEndpoint.failed("gave an expires_in that is not a whole number of seconds");
            }
            return askedAt.truncatedTo(ChronoUnit.SECONDS)
                    .plusSeconds(Math.min(seconds.asLong(), MAX_LIFETIME_SECONDS));
        });
        return new OAuthTokens(
                token(reply.path("access_token")),
                present(reply, "refresh_token").map(OAuthTokens::token),
                expiresAt);
    }

    /**
     * Whether a reply grants exactly the scopes that were asked for. One that lists none does. {@code offline_access}
     * gives no access, and providers differ on listing it, so it is left out of the comparison.
     */
    static boolean grantsExactly(JsonNode reply, List<String> asked) {
        // GitHub separates scopes with commas, which no allowed scope contains.
        return present(reply, "scope")
                .map(scope -> scope.isTextual()
                        && access(Stream.of(scope.asText().split("[ ,]", -1))).equals(access(asked.stream())))
                .orElse(true);
    }

    /** Whether they would run out although the grant was meant to last. */
    boolean lackRefresh(List<String> asked) {
        return asked.contains(OFFLINE) && expiresAt.isPresent() && refresh.isEmpty();
    }

    OAuthTokens orRefreshWith(Optional<Secret> earlier) {
        return new OAuthTokens(access, refresh.or(() -> earlier), expiresAt);
    }

    private static Set<String> access(Stream<String> scopes) {
        return scopes.filter(scope -> !scope.isEmpty() && !scope.equals(OFFLINE))
                .collect(toSet());
    }

    private static Optional<JsonNode> present(JsonNode reply, String member) {
        return reply.optional(member).filter(value -> !value.isNull());
    }

    private static Secret token(JsonNode value) {
        if (!value.isTextual() || !value.asText().matches("[!-~]{1,16384}")) {
            throw TokenEndpoint.failed("gave a token that is missing, or not 1 to 16,384 visible ASCII characters");
        }
        return new Secret(value.asText());
    }
}
