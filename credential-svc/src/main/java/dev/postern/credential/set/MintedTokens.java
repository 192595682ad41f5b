package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.mint.Minters;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.Polling;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.hibernate.reactive.mutiny.Mutiny;

/** Keeps each connection's token sealed, and renews it before it expires. One caller on one replica takes a lease, and mints for all. */
@Singleton
final class MintedTokens {
    private static final Duration LEASE = Minters.LIMIT.multipliedBy(2);
    private static final Duration UNKNOWN_LIFETIME = Duration.ofMinutes(5);
    private static final long RENEW_AHEAD_MILLIS = 120_000;

    private record Token(Secret value, long renewAt, long expiresAt) {}

    private final Database database;
    private final SetStore store;
    private final Minters minters;
    private final Keys keys;

    MintedTokens(Database database, SetStore store, Minters minters, Keys keys) {
        this.database = database;
        this.store = store;
        this.minters = minters;
        this.keys = keys;
    }

    /** A token that could not be renewed serves until it expires. */
    Secret current(SetRow row) {
        Optional<Token> held = held(row);
        if (isFresh(held)) {
            return held.orElseThrow().value();
        }
        try {
            if (!lease(row)) {
                return usable(held).orElseGet(() -> awaitOther(row));
            }
            try {
                // Another caller may have finished between the read and the lease.
                Optional<Token> latest = held(reread(row));
                return isFresh(latest) ? latest.orElseThrow().value() : renew(row);
            } finally {
                update(row, "leaseEnds = null", query -> query);
            }
        } catch (ProblemException e) {
            return usable(held).orElseThrow(() -> e);
        }
    }

    Secret renew(SetRow row) {
        long now = System.currentTimeMillis();
        OAuthTokens minted = OpenedConnection.of(row, store).mint(minters);
        long expiresAt = minted.expiresAt().map(Instant::toEpochMilli).orElse(now + UNKNOWN_LIFETIME.toMillis());
        JsonNode token = StrictJson.array()
                .add(minted.access().reveal())
                .add(expiresAt - Math.min(RENEW_AHEAD_MILLIS, (expiresAt - now) / 2))
                .add(expiresAt);
        Sealed envelope =
                Sealed.of(keys, StrictJson.write(token), row.mintedToken().identity());
        boolean kept = update(
                row,
                "token.keyId = :keyId, token.nonce = :nonce, token.ciphertext = :ciphertext",
                query -> query.setParameter("keyId", envelope.keyId())
                        .setParameter("nonce", envelope.nonce())
                        .setParameter("ciphertext", envelope.ciphertext()));
        if (!kept) {
            throw changed();
        }
        return minted.access();
    }

    private boolean lease(SetRow row) {
        Instant now = Instant.now();
        return database.awaitStatement(session -> session.createMutationQuery(
                                "update SetRow set leaseEnds = :ends where key = :key and generation = :generation and (leaseEnds is null or leaseEnds < :now)")
                        .setParameter("ends", now.plus(LEASE))
                        .setParameter("now", now)
                        .setParameter("key", row.key)
                        .setParameter("generation", row.generation)
                        .executeUpdate())
                == 1;
    }

    private Secret awaitOther(SetRow row) {
        Polling.until(Minters.LIMIT, () -> reread(row).leaseEnds == null);
        return usable(held(reread(row)))
                .orElseThrow(() -> new ProblemException(
                        502,
                        "provider-failed",
                        "Its provider did not issue a token; verify the connection to see why."));
    }

    private boolean update(SetRow row, String assignments, UnaryOperator<Mutiny.MutationQuery> parameters) {
        return database.awaitStatement(session -> parameters
                        .apply(session.createMutationQuery(
                                "update SetRow set " + assignments + " where key = :key and generation = :generation"))
                        .setParameter("key", row.key)
                        .setParameter("generation", row.generation)
                        .executeUpdate())
                == 1;
    }

    private SetRow reread(SetRow row) {
        return store.find(row.key)
                .filter(now -> now.generation == row.generation)
                .orElseThrow(MintedTokens::changed);
    }

    private Optional<Token> held(SetRow row) {
        return Optional.ofNullable(row.token)
                .map(envelope -> StrictJson.parse(row.mintedToken().open(keys)))
                .map(json -> new Token(
                        new Secret(json.path(0).asText()),
                        json.path(1).asLong(),
                        json.path(2).asLong()));
    }

    private static boolean isFresh(Optional<Token> held) {
        return held.filter(token -> System.currentTimeMillis() < token.renewAt())
                .isPresent();
    }

    private static Optional<Secret> usable(Optional<Token> held) {
        return held.filter(token -> System.currentTimeMillis() < token.expiresAt())
                .map(Token::value);
    }

    private static ProblemException changed() {
        return new ProblemException(409, "stale-generation", "It was rotated or removed meanwhile.");
    }
}
