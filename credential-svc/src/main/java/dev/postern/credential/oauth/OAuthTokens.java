package dev.postern.credential.oauth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a provider issued for one grant.
 *
 * @param granted the scopes, if the provider listed them
 */
public record OAuthTokens(
        Secret access, Optional<Secret> refresh, Optional<Instant> expiresAt, Optional<List<String>> granted) {
    /** A token of these types needs a key that Postern does not have. Any other name, such as Slack's bot, is a bearer. */
    private static final Set<String> BOUND_TYPES = Set.of("mac", "dpop", "pop");

    private static final String OFFLINE = "offline_access";
    private static final long MAX_LIFETIME_SECONDS = 31_536_000;

    OAuthTokens(Secret access, Optional<Secret> refresh, Optional<Instant> expiresAt) {
        this(access, refresh, expiresAt, Optional.empty());
    }

    /** Reads a successful reply as <a href="https://www.rfc-editor.org/rfc/rfc6749#section-5.1">RFC 6749</a> does. */
    public static OAuthTokens fromReply(JsonNode reply, Instant askedAt) {
        if (BOUND_TYPES.contains(reply.path("token_type").asText().toLowerCase(Locale.ROOT))) {
            throw TokenEndpoint.failed("issued a token that is not of type bearer");
        }
        Optional<Instant> expiresAt = present(reply, "expires_in")
                .map(seconds -> seconds.asDouble(-1))
                .filter(seconds -> seconds != 0)
                .map(seconds -> {
                    if (!(seconds > 0)) {
                        throw TokenEndpoint.failed("gave an expires_in that is not a number of seconds");
                    }
                    return askedAt.truncatedTo(ChronoUnit.SECONDS)
                            .plusSeconds(Math.min(seconds.longValue(), MAX_LIFETIME_SECONDS));
                });
        Secret access = token(reply.path("access_token"));
        Optional<Secret> refresh = present(reply, "refresh_token").map(OAuthTokens::token);
        return new OAuthTokens(
                access,
                refresh,
                expiresAt,
                reply.optional("scope").filter(scope -> !scope.isNull()).map(OAuthTokens::scopes));
    }

    /** Whether they would run out although the grant was meant to last. */
    boolean lackRefresh(List<String> asked) {
        return asked.contains(OFFLINE) && expiresAt.isPresent() && refresh.isEmpty();
    }

    OAuthTokens orRefreshWith(Optional<Secret> earlier) {
        return new OAuthTokens(access, refresh.or(() -> earlier), expiresAt, granted);
    }

    /** They are shown to the Captain, so only what looks like a scope is kept. GitHub and Slack separate them with commas. */
    private static List<String> scopes(JsonNode listed) {
        return (listed.isArray() ? listed.valueStream() : Stream.of(listed))
                .flatMap(scope -> Stream.of(scope.asText().split("[ ,]", -1)))
                .filter(scope -> scope.matches("[!-~]{1,200}"))
                .distinct()
                .toList();
    }

    private static Optional<JsonNode> present(JsonNode reply, String member) {
        return reply.optional(member).filter(value -> !value.isNull() && !"".equals(value.textValue()));
    }

    private static Secret token(JsonNode value) {
        if (!value.isTextual() || !value.asText().matches("[!-~]{1,16384}")) {
            throw TokenEndpoint.failed("gave a token that is missing, or not 1 to 16,384 visible ASCII characters");
        }
        return new Secret(value.asText());
    }

    boolean isQuotedIn(String text) {
        return Stream.concat(Stream.of(access), refresh.stream()).anyMatch(token -> text.contains(token.reveal()));
    }
}
