package dev.postern.controller.passkey;

import dev.postern.database.Database;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Random values that serve one purpose, once, for a while. They are rows, so any replica can take one. */
@Singleton
final class Tickets {
    private final Database database;

    Tickets(Database database) {
        this.database = database;
    }

    Secret issue(String purpose, Optional<TeamId> team, Duration lifetime) {
        Secret value = Secret.randomBase64Url(32);
        TicketRow row = new TicketRow();
        row.hash = value.digest().hex();
        row.purpose = purpose;
        row.team = team.map(TeamId::value).orElse(null);
        row.expiresAt = Instant.now().plus(lifetime);
        database.awaitStatement(session -> session.insert(row));
        return value;
    }

    Optional<TicketRow> peek(String purpose, Secret value) {
        return Optional.ofNullable(database.awaitStatement(
                        session -> session.get(TicketRow.class, value.digest().hex())))
                .filter(row -> row.purpose.equals(purpose) && row.expiresAt.isAfter(Instant.now()));
    }

    /** Remembers for a while that something has been used. Of any number of callers, one is told true. */
    boolean markUsed(Digest name, Instant until) {
        return 1
                == database.awaitStatement(session -> session.createNativeQuery(
                                "insert into tickets (hash, purpose, expires_at) values (:hash, 'used', :until) on conflict do nothing")
                        .setParameter("hash", name.hex())
                        .setParameter("until", until)
                        .executeUpdate());
    }

    /** Uses a ticket up. Of any number of callers, one is told true. */
    static Uni<Boolean> take(StatelessSession session, String purpose, Secret value) {
        return session.createMutationQuery(
                        "delete TicketRow where hash = :hash and purpose = :purpose and expiresAt > :now")
                .setParameter("hash", value.digest().hex())
                .setParameter("purpose", purpose)
                .setParameter("now", Instant.now())
                .executeUpdate()
                .map(deleted -> deleted == 1);
    }
}
