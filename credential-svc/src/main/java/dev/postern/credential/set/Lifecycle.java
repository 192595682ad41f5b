package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.event.CredentialEvents;
import dev.postern.credential.event.CredentialEvents.Change;
import dev.postern.credential.principal.Principal;
import dev.postern.credential.principal.Principals;
import dev.postern.database.Database;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;
import org.jspecify.annotations.Nullable;

/**
 * Create, rotate and remove. The provider is asked with no lock held, so whatever was checked before it is checked
 * again in the transaction that commits.
 */
@Singleton
final class Lifecycle {
    /** What a connection's id starts with. */
    static final String CONNECTION = "c-";

    private static final int MAX_PER_CAPSULE = 256;
    private static final int MAX_PER_SERVICE = 4_096;

    /**
     * A whole set as a Captain submits it, already valid in form.
     *
     * @param hosts present for a connection, whose label is its name
     * @param check asks the provider, and throws if that refuses the values
     */
    record Submission(String profileId, String label, JsonNode values, Optional<String> hosts, Runnable check) {
        @Override
        public String toString() {
            return "[submission]";
        }
    }

    private final Database database;
    private final Principals principals;
    private final Profiles profiles;
    private final SetStore store;
    private final Fingerprints fingerprints;
    private final CredentialEvents events;

    Lifecycle(
            Database database,
            Principals principals,
            Profiles profiles,
            SetStore store,
            Fingerprints fingerprints,
            CredentialEvents events) {
        this.events = events;
        this.database = database;
        this.principals = principals;
        this.profiles = profiles;
        this.store = store;
        this.fingerprints = fingerprints;
    }

    SetRow create(Principal principal, Submission set, String idempotencyKey) {

        String capsule = principal.capsule().value();
        String id = fingerprints.of(StrictJson.array().add("id").add(capsule).add(idempotencyKey));
        SetRow row = new SetRow();
        row.key = new SetRow.Key(
                capsule,
                (set.hosts().isPresent() ? CONNECTION : "r2-")
                        + id.substring(0, set.hosts().isPresent() ? 24 : 48));
        row.hosts = set.hosts().orElse(null);
        row.profileId = set.profileId();
        row.label = set.label();
        row.requestHmac = fingerprints.of(
                StrictJson.array().add(id).add(set.profileId()).add(set.label()).add(set.values()));
        Optional<SetRow> earlier = store.find(row.key);
        if (earlier.isPresent()) {
            return replayed(earlier.get(), row);
        }
        // A twin of this request may have taken the last place meanwhile, and is then its answer.
        SetRow twin = database.awaitStatement(session -> earlierOrRoom(session, row));
        if (twin != null) {
            return twin;
        }
        set.check().run();
        store.seal(row, set.values());
        row.createdAt = row.updatedAt;
        CredentialEvents.Writer told = events.writer();
        return principals.change(
                principal,
                session -> Database.serialize(session, "create")
                        .chain(() -> earlierOrRoom(session, row))
                        .onItem()
                        .ifNull()
                        .switchTo(() -> session.insert(row)
                                .chain(() -> told.add(session, capsule, row.key.id(), Change.CREATE, row.generation))
                                .replaceWith(row)));
    }

    SetRow rotate(Principal principal, String id, Submission set, long expected) {

        SetRow.Key key = keyOf(principal, id);
        requireRotatable(store.find(key).orElse(null), set, expected);
        set.check().run();
        CredentialEvents.Writer told = events.writer();
        return principals.change(
                principal,
                session -> session.get(SetRow.class, key)
                        .map(current -> requireRotatable(current, set, expected))
                        .call(row -> {
                            row.label = set.label();
                            store.seal(row, set.values());
                            return session.update(row)
                                    .chain(() -> told.add(session, key.capsule(), id, Change.ROTATE, row.generation));
                        }));
    }

    SetRow remove(Principal principal, String id, long expected) {
        SetRow.Key key = keyOf(principal, id);
        CredentialEvents.Writer told = events.writer();
        return principals.change(
                principal,
                session -> session.get(SetRow.class, key).call(row -> {
                    if (row == null) {
                        throw Principals.notFound();
                    }
                    // A repeat may name the generation before the removal or after it.
                    if (expected != row.generation && (row.isActive() || expected != row.generation - 1)) {
                        throw stale();
                    }
                    if (!row.isActive()) {
                        return Uni.createFrom().voidItem();
                    }
                    row.secret = null;
                    row.token = null;
                    row.generation++;
                    row.updatedAt = Instant.now();
                    return session.update(row)
                            .chain(() -> told.add(session, key.capsule(), id, Change.REMOVE, row.generation));
                }));
    }

    static SetRow.Key keyOf(Principal principal, String id) {
        if (!id.matches("[a-z0-9][a-z0-9-]{0,63}")) {
            throw Principals.notFound();
        }
        return new SetRow.Key(principal.capsule().value(), id);
    }

    /** The set that this create already made, or null if there is room for it. Tombstones take no room. */
    private Uni<SetRow> earlierOrRoom(StatelessSession session, SetRow wanted) {
        return session.createSelectionQuery("""
                        select count(*), count(*) filter (where key.capsule = :capsule),
                            count(*) filter (where key.capsule = :capsule and hosts is not null and label = :label)
                        from SetRow where secret.keyId is not null""", Object[].class)
                .setParameter("capsule", wanted.key.capsule())
                .setParameter("label", wanted.label)
                .getSingleResult()
                .chain(counts -> session.get(SetRow.class, wanted.key).invoke(earlier -> {
                    int allowed = profiles.allowsMany() || wanted.hosts != null ? MAX_PER_CAPSULE : 1;
                    if (earlier != null) {
                        replayed(earlier, wanted);
                    } else if (wanted.hosts != null && (Long) counts[2] > 0) {
                        throw new ProblemException(
                                409,
                                "name-taken",
                                "The Team already has a connection of this name. Rotate it, or choose another name.");
                    } else if ((Long) counts[0] >= MAX_PER_SERVICE || (Long) counts[1] >= allowed) {
                        throw new ProblemException(409, "limit-reached", "no more sets can be active; remove one");
                    }
                }));
    }

    private static SetRow replayed(SetRow earlier, SetRow wanted) {
        if (!earlier.requestHmac.equals(wanted.requestHmac)) {
            throw new ProblemException(409, "idempotency-conflict", "the idempotency key was used for another request");
        }
        return earlier;
    }

    private static SetRow requireRotatable(@Nullable SetRow row, Submission set, long expected) {
        if (row == null || !row.isActive()) {
            throw Principals.notFound();
        }
        if (row.generation != expected) {
            throw stale();
        }
        if (!row.profileId.equals(set.profileId())) {
            throw new ProblemException(409, "profile-changed", "a rotation cannot change the profile");
        }
        return row;
    }

    private static ProblemException stale() {
        return new ProblemException(409, "stale-generation", "the generation is stale");
    }
}
