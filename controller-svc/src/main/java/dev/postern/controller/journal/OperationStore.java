package dev.postern.controller.journal;

import static java.util.stream.Collectors.groupingBy;

import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Finds operations in the journal. */
@Singleton
public final class OperationStore {
    private static final Pattern UUID_TEXT = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final int BATCH = 100;
    private static final Duration SEARCH_TIME = Duration.ofSeconds(2);

    private final Database database;
    private final Keys keys;

    OperationStore(Database database, Keys keys) {
        this.keys = keys;
        this.database = database;
    }

    public Optional<Operation> byId(TeamId team, String id) {
        return by("id", team, id);
    }

    /** The waiting operation that has this request open. */
    public Optional<Operation> byRequest(TeamId team, String requestId) {
        return by("requestId", team, requestId);
    }

    /** The operation that has or once had this request. */
    public Optional<Operation> byAnyRequest(TeamId team, String requestId) {
        return Optional.of(requestId)
                .filter(UUID_TEXT.asMatchPredicate())
                .map(id -> database.awaitStatement(session -> session.createNativeQuery(
                                "select cast(operation as text) from requests where id = :id", String.class)
                        .setParameter("id", UUID.fromString(id))
                        .getSingleResultOrNull()))
                .flatMap(operation -> byId(team, operation));
    }

    /** The operation that a key names. Throws a conflict if the key was first used for another call. */
    public Optional<Operation> byKey(TeamId team, IdempotencyKey key) {
        Object[] claim = database.awaitStatement(session -> session.<Object[]>createNativeQuery(
                        "select fingerprint, cast(operation as text) from idempotency_keys"
                                + " where team = :team and key = :key")
                .setParameter("team", team.value())
                .setParameter("key", key.key().hex())
                .getSingleResultOrNull());
        if (claim == null) {
            return Optional.empty();
        }
        if (!claim[0].equals(key.fingerprint().hex())) {
            throw new ProblemException(
                    409,
                    "idempotency-conflict",
                    "The idempotency key was already used with another Action, input or token; use a new one.");
        }
        return byId(team, (String) claim[1]);
    }

    /** A Team's operations, newest first, starting behind {@code after}. */
    public List<Operation> page(Selection selection, Optional<Operation> after, int limit) {
        Map<String, Object> values = new HashMap<>();
        String condition = selection.condition(values);
        after.ifPresent(operation -> values.putAll(Map.of("time", operation.row.createdAt, "id", operation.id())));
        return select(
                condition + (after.isPresent() ? " and (createdAt, id) < (:time, :id)" : "")
                        + " order by createdAt desc, id desc",
                values,
                limit);
    }

    /** Some operations, and the one behind which to go on if there may be more. */
    public record Page(List<Operation> operations, Optional<UUID> next) {}

    /** As {@link #page}, for a filter that may have to open records. It stops after a while, so a page can be short. */
    public Page search(Selection selection, Optional<Operation> after, int limit) {
        long end = System.nanoTime() + SEARCH_TIME.toNanos();
        List<Operation> found = new ArrayList<>();
        Optional<Operation> last = after;
        do {
            List<Operation> batch = page(selection, last, selection.filter().opensRecords() ? BATCH : limit);
            for (Operation operation : batch) {
                last = Optional.of(operation);
                if (selection.filter().accepts(operation) && found.add(operation) && found.size() == limit) {
                    return new Page(found, last.map(Operation::id));
                }
            }
            if (batch.size() < BATCH) {
                return new Page(found, Optional.empty());
            }
        } while (end - System.nanoTime() > 0);
        return new Page(found, last.map(Operation::id));
    }

    /** Some of the operations in a status, of any Team, whose time has come. */
    public List<Operation> due(Status status) {
        return select(
                "dueAt <= :now and status = :status order by dueAt",
                Map.of("now", Instant.now(), "status", status),
                BATCH);
    }

    /** The artifacts that a Team's unsettled operations may still need. */
    public List<Digest> artifactsInUse(TeamId team) {
        return database
                .awaitStatement(session -> session.createSelectionQuery(
                                "select distinct digest from OperationRow where team = :team and (status in (WAITING, UNCERTAIN) or dueAt is not null)",
                                String.class)
                        .setParameter("team", team.value())
                        .getResultList())
                .stream()
                .map(Digest::new)
                .toList();
    }

    /** Whether the operation is still stored as {@code operation} has it. It reads far less than {@link #byId}. */
    public boolean isUnchanged(Operation operation) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                                "select revision from OperationRow where id = :id and dueAt > :now", Integer.class)
                        .setParameter("id", operation.id())
                        .setParameter("now", Instant.now())
                        .getResultList())
                .contains(operation.row.revision);
    }

    /** Deletes the settled operations that last changed before a time, in batches that hold no lock for long. */
    public void removeSettledBefore(Instant cutoff) {
        int removed;
        do {
            removed = database.awaitStatement(session -> session.createNativeQuery("""
                            delete from operations where id in (
                                select id from operations
                                where status in ('COMPLETED', 'NO_EFFECT') and updated_at < :cutoff limit 5000)""")
                    .setParameter("cutoff", cutoff)
                    .executeUpdate());
        } while (removed > 0);
    }

    private Optional<Operation> by(String column, TeamId team, String uuid) {
        if (!UUID_TEXT.matcher(uuid).matches()) {
            return Optional.empty();
        }
        return select(
                        column + " = :uuid and team = :team",
                        Map.of("uuid", UUID.fromString(uuid), "team", team.value()),
                        1)
                .stream()
                .findFirst();
    }

    private List<Operation> select(String condition, Map<String, Object> values, int limit) {
        return database.awaitStatement(session -> {
            var query = session.createSelectionQuery("from OperationRow o where " + condition, OperationRow.class);
            values.forEach(query::setParameter);
            return query.setMaxResults(limit).getResultList().chain(rows -> withCalls(session, rows, keys));
        });
    }

    static Uni<List<Operation>> withCalls(StatelessSession session, List<OperationRow> rows, Keys keys) {
        if (rows.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        return session.createSelectionQuery(
                        "from CallRow where key.operation in :ids order by key.ordinal", CallRow.class)
                .setParameter("ids", rows.stream().map(row -> row.id).toList())
                .getResultList()
                .map(calls -> {
                    var byOperation = calls.stream().collect(groupingBy(call -> call.key.operation()));
                    return rows.stream()
                            .map(row -> new Operation(row, byOperation.getOrDefault(row.id, List.of()), keys))
                            .toList();
                });
    }
}
