package dev.postern.database;

import dev.postern.service.discovery.HealthCondition;
import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/**
 * Runs units of work on Hibernate Reactive. Each gets a session and a Vert.x context of its own, so that no session is
 * ever used off its thread or twice at once, whichever thread the caller is on. The work itself must not block.
 */
@Singleton
public final class Database implements HealthCondition {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Mutiny.SessionFactory sessions;
    private final Pool pool;
    private final Vertx vertx;

    Database(Mutiny.SessionFactory sessions, Pool pool, Vertx vertx) {
        this.pool = pool;
        this.sessions = sessions;
        this.vertx = vertx;
    }

    /** Runs work in one transaction, committed before the result is delivered. */
    public <T> Uni<T> transaction(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return statement(session -> session.withTransaction(transaction -> work.apply(session)));
    }

    /** Runs work whose statements each commit alone. For one statement this saves two round trips. */
    public <T> Uni<T> statement(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return Uni.createFrom().emitter(emitter -> {
            Context context = VertxContext.createNewDuplicatedContext(vertx.getOrCreateContext());
            VertxContextSafetyToggle.setContextSafe(context, true);
            context.runOnContext(ignored -> Uni.createFrom()
                    .deferred(() -> sessions.withStatelessSession(work))
                    .subscribe()
                    .with(emitter::complete, failure -> emitter.fail(StorageUnavailableException.ifOutage(failure))));
        });
    }

    /** {@link #transaction}, for a worker thread. */
    public <T> T awaitTransaction(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return await(transaction(work));
    }

    /** {@link #statement}, for a worker thread. */
    public <T> T awaitStatement(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return await(statement(work));
    }

    /**
     * Starts one statement that commits alone, with {@code $1} and so on for its values. It is for what every call of an
     * Action runs: Hibernate would cost several times as much as the statement.
     */
    public CompletableFuture<List<Row>> query(String sql, @Nullable Object... values) {
        CompletableFuture<List<Row>> result = new CompletableFuture<>();
        pool.preparedQuery(sql)
                .execute(Tuple.wrap(values))
                .onComplete(
                        rows -> {
                            List<Row> all = new ArrayList<>(rows.size());
                            rows.forEach(all::add);
                            result.complete(all);
                        },
                        failure -> result.completeExceptionally(StorageUnavailableException.ifOutage(failure)));
        return result;
    }

    /** Waits on a worker thread for a {@link #query}. */
    public static <T> T await(CompletableFuture<T> result) {
        try {
            return result.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new CompletionException(e.getCause());
        } catch (java.util.concurrent.TimeoutException silent) {
            throw new StorageUnavailableException();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StorageUnavailableException();
        }
    }

    /** Waits on a worker thread for work that has been composed from {@link #statement} or {@link #transaction}. */
    public static <T> T await(Uni<T> result) {
        try {
            return result.await().atMost(TIMEOUT);
        } catch (io.smallrye.mutiny.TimeoutException silent) {
            throw new StorageUnavailableException();
        }
    }

    /** Makes transactions that give the same name take turns, on every replica. */
    public static Uni<?> serialize(Mutiny.StatelessSession session, String name) {
        return session.createNativeQuery(
                        "select 1 from pg_advisory_xact_lock(hashtext(current_user), hashtext(:name))", Integer.class)
                .setParameter("name", name)
                .getSingleResult();
    }

    @Override
    public Uni<?> check() {
        return Uni.createFrom().completionStage(() -> query("select 1"));
    }

    @Override
    public String verdict() {
        return "storage is unavailable";
    }
}
