package dev.postern.credential.capsule;

import dev.postern.credential.principal.PrincipalRow;
import dev.postern.credential.principal.PrincipalRow.Status;
import dev.postern.credential.r2.Buckets;
import dev.postern.database.Database;
import dev.postern.service.Polling;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The life of a Capsule in this Service. Every step can be repeated. */
@Singleton
final class Capsules {
    private static final int MAX_PRINCIPALS = 4_096;
    private static final Duration UPLOAD_PATIENCE = Duration.ofSeconds(20);

    private final Database database;
    private final Buckets buckets;

    Capsules(Database database, Buckets buckets) {
        this.database = database;
        this.buckets = buckets;
    }

    void provision(TeamId capsule, Digest tokenHash) {
        database.awaitTransaction(session -> Database.serialize(session, "provision")
                .chain(() -> session.createSelectionQuery(
                                "from PrincipalRow where tokenHash = :hash or capsule = :capsule", PrincipalRow.class)
                        .setParameter("hash", tokenHash.hex())
                        .setParameter("capsule", capsule.value())
                        .getResultList())
                .chain(rows -> rows.isEmpty() ? admit(session, capsule, tokenHash) : same(rows, capsule, tokenHash)));
    }

    /** Disables the principal and destroys every set at once, then waits for uploads that had already begun. */
    void retire(TeamId capsule) {
        database.awaitTransaction(
                session -> update(session, "update principals set status = 'RETIRED' where capsule = :capsule", capsule)
                        .chain(() -> update(session, """
                        update credential_sets
                        set generation = generation + 1, key_id = null, nonce = null, ciphertext = null, token_key_id = null, token_nonce = null, token_ciphertext = null, updated_at = now()
                        where capsule = :capsule and ciphertext is not null""", capsule)));
        if (!Polling.until(UPLOAD_PATIENCE, () -> !isUploading(capsule))) {
            throw stillUploading();
        }
    }

    /** Removes the Capsule's managed objects, then its rows. A bucket of its own is the Team's, and is left alone. */
    void purge(TeamId capsule) {
        PrincipalRow row = database.awaitStatement(session -> find(session, capsule, LockModeType.NONE));
        if (row == null) {
            return;
        }
        if (row.status == Status.ACTIVE) {
            throw new ProblemException(409, "capsule-active", "the Capsule is active; retire it first");
        }
        if (isUploading(capsule)) {
            throw stillUploading();
        }
        if (row.usedManaged) {
            buckets.managed(capsule).removeAll();
        }
        database.awaitTransaction(session -> find(session, capsule, LockModeType.PESSIMISTIC_WRITE)
                .chain(current -> current == null || !current.tokenHash.equals(row.tokenHash)
                        ? Uni.createFrom().item(0)
                        : update(session, "delete from credential_sets where capsule = :capsule", capsule)
                                .chain(() -> update(session, "delete from uploads where capsule = :capsule", capsule))
                                .chain(() -> update(
                                        session,
                                        "update principals set status = 'FINALIZED', capsule = null"
                                                + " where capsule = :capsule",
                                        capsule))));
    }

    private static Uni<Void> admit(StatelessSession session, TeamId capsule, Digest tokenHash) {
        PrincipalRow row = new PrincipalRow();
        row.tokenHash = tokenHash.hex();
        row.capsule = capsule.value();
        row.status = Status.ACTIVE;
        return session.createSelectionQuery("select count(capsule) from PrincipalRow", Long.class)
                .getSingleResult()
                .chain(count -> {
                    if (count >= MAX_PRINCIPALS) {
                        throw new ProblemException(503, "too-many-capsules", "the Service has no room for a Capsule");
                    }
                    return session.insert(row);
                });
    }

    private static Uni<Void> same(List<PrincipalRow> rows, TeamId capsule, Digest tokenHash) {
        PrincipalRow row = rows.get(0);
        if (row.status != Status.ACTIVE
                || !row.tokenHash.equals(tokenHash.hex())
                || !capsule.value().equals(row.capsule)) {
            throw new ProblemException(409, "principal-conflict", "the token or the Capsule is already taken");
        }
        return Uni.createFrom().voidItem();
    }

    private boolean isUploading(TeamId capsule) {
        return !database.awaitStatement(session -> session.createNativeQuery(
                                "select 1 from uploads where capsule = :capsule and deadline > now()", Integer.class)
                        .setParameter("capsule", capsule.value())
                        .getResultList())
                .isEmpty();
    }

    private static Uni<PrincipalRow> find(StatelessSession session, TeamId capsule, LockModeType lock) {
        return session.createSelectionQuery("from PrincipalRow where capsule = :capsule", PrincipalRow.class)
                .setParameter("capsule", capsule.value())
                .setLockMode(lock)
                .getSingleResultOrNull();
    }

    private static Uni<Integer> update(StatelessSession session, String sql, TeamId capsule) {
        return session.createNativeQuery(sql)
                .setParameter("capsule", capsule.value())
                .executeUpdate();
    }

    private static ProblemException stillUploading() {
        return new ProblemException(503, "upload-running", "an upload is still running; try again");
    }
}
