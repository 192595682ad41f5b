package dev.postern.database.events;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.database.Database;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;
import org.jspecify.annotations.Nullable;

/** Events are written in the transaction of their change, and stay until a broker has them. */
@Singleton
public final class Outbox {
    public static final int BATCH = 500;

    private final Database database;
    private final boolean on;

    Outbox(Database database, EventsConfig config) {
        this.database = database;
        this.on = config.brokers().isPresent();
    }

    public static ProblemException off() {
        return new ProblemException(
                409, "events-off", "Events are off; the operator turns them on with postern.events.brokers.");
    }

    /** For a change of one statement, which needs a transaction only if an event goes with it. */
    public <T> Function<StatelessSession, Uni<T>> atomically(Function<StatelessSession, Uni<T>> work) {
        return on ? session -> session.withTransaction(transaction -> work.apply(session)) : work;
    }

    /**
     * Starts a {@link Database#query} that returns the {@code team} and {@code id} of each row that it changes, and adds
     * the row's event in the same statement. The result says whether a row was changed.
     */
    public CompletableFuture<Boolean> change(String sql, Supplier<JsonNode> payload, @Nullable Object... values) {
        if (!on) {
            return database.query(sql, values).thenApply(rows -> !rows.isEmpty());
        }
        @Nullable Object[] all = Arrays.copyOf(values, values.length + 1);
        all[values.length] = payload.get().toString();
        return database.query(
                        "with changed as (" + sql
                                + ") insert into outbox (team, key, payload) select team, cast(id as text), $"
                                + all.length + " from changed returning id",
                        all)
                .thenApply(rows -> !rows.isEmpty());
    }

    /** Call this after the change, whose row lock then puts a key's events in order. */
    public Uni<Void> add(StatelessSession session, String team, String key, Supplier<JsonNode> payload) {
        if (!on) {
            return Uni.createFrom().voidItem();
        }
        return session.createNativeQuery("insert into outbox (team, key, payload) values (:team, :key, :payload)")
                .setParameter("team", team)
                .setParameter("key", key)
                .setParameter("payload", payload.get().toString())
                .executeUpdate()
                .replaceWithVoid();
    }

    /** Removes the events that were published, and returns the oldest of the rest. */
    public List<Event> next(List<Long> published) {
        if (!on) {
            throw off();
        }
        if (!published.isEmpty()) {
            database.awaitStatement(session -> session.createNativeQuery(
                            "delete from outbox where id = any (cast(string_to_array(:ids, ',') as bigint[]))")
                    .setParameter("ids", published.stream().map(String::valueOf).collect(joining(",")))
                    .executeUpdate());
        }
        return database
                .awaitStatement(session -> session.<Object[]>createNativeQuery(
                                "select id, team, key, payload from outbox order by id")
                        .setMaxResults(BATCH)
                        .getResultList())
                .stream()
                .map(row -> new Event((Long) row[0], new TeamId((String) row[1]), (String) row[2], (String) row[3]))
                .toList();
    }

    public void purge(TeamId team) {
        database.awaitStatement(session -> session.createNativeQuery("delete from outbox where team = :team")
                .setParameter("team", team.value())
                .executeUpdate());
    }
}
