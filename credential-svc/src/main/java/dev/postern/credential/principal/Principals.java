package dev.postern.credential.principal;

import dev.postern.credential.principal.PrincipalRow.Status;
import dev.postern.database.Database;
import dev.postern.service.access.Exchange;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Checks a Capsule's authority: when a request begins, and again with each change that it makes. */
@Singleton
public final class Principals {
    private final Database database;
    private final Exchange exchange;

    Principals(Database database, Exchange exchange) {
        this.database = database;
        this.exchange = exchange;
    }

    /** Unknown, retired and foreign tokens, and unknown and foreign ids, all get this one answer. */
    public static ProblemException notFound() {
        return new ProblemException(404, "not-found", "not found");
    }

    /** The principal of the current request, which must be this Capsule's active one. */
    public Principal authenticate(String capsule) {
        Principal principal = new Principal(new TeamId(capsule), exchange.bearerHash());
        database.awaitStatement(session -> active(session, principal, LockModeType.NONE));
        return principal;
    }

    /** The Team's active principal, for the controller, which has its own bearer. */
    public Principal of(TeamId team) {
        PrincipalRow row = database.awaitStatement(session -> session.createSelectionQuery(
                        "from PrincipalRow where capsule = :capsule", PrincipalRow.class)
                .setParameter("capsule", team.value())
                .getSingleResultOrNull());
        if (row == null || row.status != Status.ACTIVE) {
            throw notFound();
        }
        return new Principal(team, new Digest("sha256:" + row.tokenHash));
    }

    /** Runs a transaction that no other change to the Capsule, its retirement included, can overlap. */
    public <T> T change(Principal principal, Function<StatelessSession, Uni<T>> work) {
        return database.awaitTransaction(session ->
                active(session, principal, LockModeType.PESSIMISTIC_WRITE).chain(() -> work.apply(session)));
    }

    /** Runs an upload that retiring the Capsule will wait for, on whichever replica that happens. */
    public <T> T uploading(Principal principal, boolean managed, Duration limit, Supplier<T> upload) {
        UUID id = UUID.randomUUID();
        change(
                principal,
                session -> session.createNativeQuery("""
                        with marked as (update principals set used_managed = used_managed or :managed where capsule = :capsule)
                        insert into uploads values (:id, :capsule, now() + cast(cast(:limit as text) as interval))""")
                        .setParameter("managed", managed)
                        .setParameter("capsule", principal.capsule().value())
                        .setParameter("id", id)
                        .setParameter("limit", limit.toString())
                        .executeUpdate());
        try {
            return upload.get();
        } finally {
            database.awaitStatement(session -> session.createNativeQuery("delete from uploads where id = :id")
                    .setParameter("id", id)
                    .executeUpdate());
        }
    }

    private static Uni<PrincipalRow> active(StatelessSession session, Principal principal, LockModeType lock) {
        Digest hash = principal.tokenHash();
        return session.get(PrincipalRow.class, hash.hex(), lock).invoke(row -> {
            if (row == null
                    || row.status != Status.ACTIVE
                    || !principal.capsule().value().equals(row.capsule)) {
                throw notFound();
            }
        });
    }
}
