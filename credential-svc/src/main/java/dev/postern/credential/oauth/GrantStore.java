package dev.postern.credential.oauth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.credential.event.CredentialEvents;
import dev.postern.credential.event.CredentialEvents.Change;
import dev.postern.database.Database;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Grants in PostgreSQL. No lock is ever held while a provider is asked. */
@Singleton
final class GrantStore {
    private final Database database;
    private final Adapters adapters;
    private final CredentialEvents events;

    GrantStore(Database database, Adapters adapters, CredentialEvents events) {
        this.events = events;
        this.database = database;
        this.adapters = adapters;
    }

    Optional<GrantRow> find(GrantKey key) {
        return Optional.ofNullable(database.awaitStatement(session -> session.get(GrantRow.class, key)));
    }

    /** {@code kind} and {@code owner} are patterns for SQL's {@code like}. */
    List<GrantRow> all(TeamId team, String kind, String owner) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                        "from GrantRow where key.team = :team and key.kind like :kind and key.owner like :owner order by key.id",
                        GrantRow.class)
                .setParameter("team", team.value())
                .setParameter("kind", kind)
                .setParameter("owner", owner)
                .getResultList());
    }

    /** Shows {@code change} the row under its lock, and saves it if that returns true. Returns the row as it then is. */
    Optional<GrantRow> change(GrantKey key, Predicate<GrantRow> change) {
        CredentialEvents.Writer told = events.writer();
        return Optional.ofNullable(database.awaitTransaction(session -> session.get(
                        GrantRow.class, key, LockModeType.PESSIMISTIC_WRITE)
                .onItem()
                .ifNotNull()
                .call(row -> {
                    long before = row.generation;
                    Uni<Void> saved = change.test(row)
                            ? session.update(row)
                            : Uni.createFrom().voidItem();
                    return row.generation == before
                            ? saved
                            : saved.chain(() -> told.add(
                                    session,
                                    key.team(),
                                    key.reference(),
                                    row.usable ? Change.ROTATE : Change.REMOVE,
                                    row.generation));
                })));
    }

    /** Stores a grant under the generation after that of the one which it replaces, and returns that one. */
    Optional<GrantRow> replace(GrantRow row, Runnable seal) {
        CredentialEvents.Writer told = events.writer();
        return Optional.ofNullable(database.awaitTransaction(session -> Database.serialize(session, "grant " + row.key)
                .chain(() -> session.get(GrantRow.class, row.key, LockModeType.PESSIMISTIC_WRITE))
                .call(old -> {
                    row.generation = old == null ? 0 : old.generation;
                    seal.run();
                    return (old == null ? session.insert(row) : session.update(row))
                            .chain(() -> told.add(
                                    session,
                                    row.key.team(),
                                    row.key.reference(),
                                    old == null ? Change.CREATE : Change.ROTATE,
                                    row.generation));
                })));
    }

    /** Deletes a grant, and returns it as it last was. */
    Optional<GrantRow> take(GrantKey key) {
        CredentialEvents.Writer told = events.writer();
        return Optional.ofNullable(database.awaitTransaction(session -> session.get(
                        GrantRow.class, key, LockModeType.PESSIMISTIC_WRITE)
                .onItem()
                .ifNotNull()
                .call(row -> session.delete(row)
                        .chain(() ->
                                told.add(session, key.team(), key.reference(), Change.REMOVE, row.generation + 1)))));
    }

    /** Leaves alone a usable grant that has taken its place meanwhile. */
    void deleteUnusable(GrantKey key) {
        database.awaitStatement(
                session -> session.createMutationQuery("delete GrantRow where key = :key and usable = false")
                        .setParameter("key", key)
                        .executeUpdate());
    }

    /** Whether the grant gives an access token now, for its adapter as the operator now has it. */
    boolean isLive(GrantRow row) {
        return row.usable && isCurrent(row) && row.lasts(Duration.ZERO);
    }

    /** All that any caller but a token's user is ever told of a grant. */
    ObjectNode describe(GrantRow row) {
        ObjectNode json = StrictJson.object()
                .put("id", row.key.id())
                .put("adapter", row.adapter)
                .put("generation", row.generation)
                .put(
                        "status",
                        isCurrent(row) && row.needsRefresh()
                                ? "refresh-required"
                                : isLive(row) ? "connected" : "reauthorization-required");
        if (row.granted != null) {
            json.set("granted_scopes", StrictJson.strings(List.of(row.granted.split(" ", -1))));
        }
        return json.set("scopes", StrictJson.strings(row.scopeList()));
    }

    private boolean isCurrent(GrantRow row) {
        return adapters.find(row.adapter)
                .map(Adapter::provider)
                .filter(provider ->
                        provider.host().equals(row.host) && provider.scopes().containsAll(row.scopeList()))
                .isPresent();
    }
}
