package dev.postern.credential.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.credential.event.CredentialEvents;
import dev.postern.credential.event.CredentialEvents.Change;
import dev.postern.database.Database;
import dev.postern.database.events.Outbox;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Stored Inputs in PostgreSQL. Every change is a compare-and-swap on the generation, so any replica may make it. */
@Singleton
final class InputStore {
    private final Database database;
    private final Keys keys;
    private final Outbox outbox;
    private final CredentialEvents events;

    InputStore(Database database, Keys keys, Outbox outbox, CredentialEvents events) {
        this.outbox = outbox;
        this.events = events;
        this.database = database;
        this.keys = keys;
    }

    /**
     * Seals a value and returns its generation.
     *
     * @param expected the generation to replace, 0 if no value may be held yet, or empty to replace whatever is there
     */
    Uni<Long> write(InputKey key, String host, Secret value, Optional<Long> expected) {
        CredentialEvents.Writer told = events.writer();
        if (expected.orElse(0L) > 0) {
            return database.statement(outbox.atomically(session -> swap(session, key, host, value, expected.get())
                    .call(next -> told.add(session, key.team(), key.reference(), Change.ROTATE, next))));
        }
        return database.transaction(session -> lock(session, key).chain(current -> {
            if (expected.isPresent() && current.isHeld()) {
                throw stale();
            }
            return swap(session, key, host, value, current.generation)
                    .call(next -> told.add(
                            session,
                            key.team(),
                            key.reference(),
                            current.isHeld() ? Change.ROTATE : Change.CREATE,
                            next));
        }));
    }

    /** Destroys the value. Removing one that is not held succeeds, so that a lost answer can be retried. */
    Uni<Void> remove(InputKey key, Optional<Long> expected) {
        CredentialEvents.Writer told = events.writer();
        return database.transaction(session -> session.get(SealedInput.class, key, LockModeType.PESSIMISTIC_WRITE)
                .chain(current -> {
                    if (current == null || !current.isHeld()) {
                        return Uni.createFrom().voidItem();
                    }
                    if (expected.orElse(current.generation) != current.generation) {
                        throw stale();
                    }
                    return destroy(session, current, told);
                }));
    }

    /** Destroys every value of an Assistant, and returns how many there were. */
    Uni<Integer> purge(InputOwner owner) {
        CredentialEvents.Writer told = events.writer();
        return database.transaction(session -> heldBy(session, owner)
                .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .getResultList()
                .chain(rows -> {
                    Uni<Void> done = Uni.createFrom().voidItem();
                    for (SealedInput row : rows) {
                        done = done.chain(() -> destroy(session, row, told));
                    }
                    return done.replaceWith(rows.size());
                }));
    }

    Uni<List<SealedInput>> held(InputOwner owner) {
        return Uni.createFrom()
                .completionStage(() -> database.query("""
                select id, host, generation, key_id, nonce, ciphertext from stored_inputs
                where team = $1 and assistant = $2 and key_id is not null order by id""", owner.team().value(), owner.assistant())
                        .thenApply(rows -> rows.stream()
                                .map(row -> SealedInput.of(owner, row))
                                .toList()));
    }

    private static Mutiny.SelectionQuery<SealedInput> heldBy(StatelessSession session, InputOwner owner) {
        return session.createSelectionQuery("""
                        from SealedInput
                        where key.team = :team and key.assistant = :assistant and secret.keyId is not null
                        order by key.id""", SealedInput.class)
                .setParameter("team", owner.team().value())
                .setParameter("assistant", owner.assistant());
    }

    private static Uni<Void> destroy(StatelessSession session, SealedInput row, CredentialEvents.Writer told) {
        row.generation++;
        row.secret = null;
        return session.update(row)
                .chain(() -> told.add(session, row.key.team(), row.key.reference(), Change.REMOVE, row.generation));
    }

    /** Locks the row, making an empty one first if need be, so that first writes queue like any others. */
    private static Uni<SealedInput> lock(StatelessSession session, InputKey key) {
        return session.createNativeQuery("""
                        insert into stored_inputs (team, assistant, id, host, generation)
                        values (:team, :assistant, :id, '', 0) on conflict do nothing""")
                .setParameter("team", key.team())
                .setParameter("assistant", key.assistant())
                .setParameter("id", key.id())
                .executeUpdate()
                .chain(() -> session.get(SealedInput.class, key, LockModeType.PESSIMISTIC_WRITE));
    }

    private Uni<Long> swap(StatelessSession session, InputKey key, String host, Secret value, long current) {
        long next = current + 1;
        Sealed envelope = Sealed.of(keys, value.reveal().getBytes(UTF_8), new InputIdentity(key, host, next));
        return session.createMutationQuery("""
                        update SealedInput
                        set host = :host, generation = :next,
                            secret.keyId = :keyId, secret.nonce = :nonce, secret.ciphertext = :ciphertext
                        where key = :key and generation = :current""")
                .setParameter("host", host)
                .setParameter("next", next)
                .setParameter("keyId", envelope.keyId())
                .setParameter("nonce", envelope.nonce())
                .setParameter("ciphertext", envelope.ciphertext())
                .setParameter("key", key)
                .setParameter("current", current)
                .executeUpdate()
                .map(rows -> {
                    if (rows == 0) {
                        throw stale();
                    }
                    return next;
                });
    }

    private static ProblemException stale() {
        return new ProblemException(
                409, "stale-generation", "The value changed since it was listed; list it again for its generation.");
    }
}
