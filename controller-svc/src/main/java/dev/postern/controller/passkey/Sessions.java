package dev.postern.controller.passkey;

import dev.postern.database.Database;
import dev.postern.service.limit.SharedReads;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Signed-in browsers. None is cached, so signing out or removing a passkey takes effect on every replica at once. */
@Singleton
public final class Sessions {
    public static final Duration LIFETIME = Duration.ofHours(12);

    private final Database database;

    /**
     * A signed-in browser.
     *
     * @param browser tells this browser from any other, and opens nothing
     * @param provedAt when it last proved that it has a passkey
     */
    public record Session(String browser, Passkey passkey, Optional<Instant> provedAt) {}

    private final SharedReads<Digest, Optional<Session>> lookups = new SharedReads<>();

    Sessions(Database database) {
        this.database = database;
    }

    /** Returns the cookie's value. */
    public Secret open(Passkey passkey) {
        Secret cookie = Secret.randomToken();
        SessionRow row = new SessionRow();
        row.hash = cookie.digest().hex();
        row.team = passkey.team().value();
        row.passkey = passkey.id();
        row.provedAt = Instant.now();
        row.expiresAt = Instant.now().plus(LIFETIME);
        database.awaitStatement(session -> session.insert(row));
        return cookie;
    }

    public Uni<Optional<Session>> find(Secret cookie) {
        Digest hash = cookie.digest();
        return lookups.read(
                hash,
                () -> database.statement(session -> session.createSelectionQuery(
                                        "select p, s.provedAt from SessionRow s join PasskeyRow p on p.id = s.passkey where s.hash = :hash and s.expiresAt > :now",
                                        Object[].class)
                                .setParameter("hash", hash.hex())
                                .setParameter("now", Instant.now())
                                .getSingleResultOrNull())
                        .map(found -> Optional.ofNullable(found)
                                .map(row -> new Session(
                                        hash.hex(), ((PasskeyRow) row[0]).passkey(), Optional.ofNullable((Instant)
                                                row[1])))));
    }

    public void markProved(Session proved) {
        database.awaitStatement(
                session -> session.createMutationQuery("update SessionRow set provedAt = :now where hash = :hash")
                        .setParameter("now", Instant.now())
                        .setParameter("hash", proved.browser())
                        .executeUpdate());
    }

    public void close(Session ended) {
        database.awaitStatement(session -> session.createMutationQuery("delete SessionRow where hash = :hash")
                .setParameter("hash", ended.browser())
                .executeUpdate());
    }

    /** Also the links and challenges that have expired. */
    public void removeExpired() {
        for (String entity : List.of("SessionRow", "TicketRow")) {
            database.awaitStatement(
                    session -> session.createMutationQuery("delete " + entity + " where expiresAt < :now")
                            .setParameter("now", Instant.now())
                            .executeUpdate());
        }
    }
}
