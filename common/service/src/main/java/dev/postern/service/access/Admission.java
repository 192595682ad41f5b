package dev.postern.service.access;

import dev.postern.service.body.BodyLimit;
import dev.postern.service.body.BodyReceiver;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import io.quarkus.arc.All;
import io.quarkus.arc.Arc;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/**
 * Gives an authenticated request its part of the replica, in this order: a place among its Team's open requests, memory
 * for its body, the body itself, and a turn at a worker thread. A request takes no thread until it has all four.
 */
@Singleton
public final class Admission {
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private final List<RequestPools> pools;
    private final Exchange exchange;

    Admission(@All List<RequestPools> pools, Exchange exchange) {
        this.pools = pools;
        this.exchange = exchange;
    }

    /**
     * Ends the current request's turn, if there is a request. Call it before a long wait that is bounded in another way,
     * so that the Team's other requests are served meanwhile.
     */
    public void endTurn() {
        if (Arc.container().requestContext().isActive()) {
            exchange.permits().endTurn();
        }
    }

    /** Ends the current request's turn, and waits for a unit of another pool, which it then keeps until it is answered. */
    public <K> void moveTo(FairPool<K> pool, K owner) {
        endTurn();
        if (!exchange.permits().holdsPartOf(pool)) {
            try {
                exchange.permits().keep(pool, patiently(pool.acquire(owner, 1)).join());
            } catch (CompletionException timedOut) {
                throw busy();
            }
        }
    }

    /** Returns the body, if the route takes one that is held in memory. Call it on the request's event loop. */
    Future<Optional<byte[]>> admit(
            Caller caller, String owner, Optional<BodyLimit> limit, HttpServerRequest request, RequestPermits permits) {
        Optional<RequestPools> shared = pools.stream()
                .filter(each -> each.roles().contains(caller.role()))
                .findFirst();
        if (shared.isEmpty()) {
            // Another Service, which has already taken the Team's share on its own side.
            return read(limit, request);
        }
        RequestPools own = shared.get();
        permits.keep(own.open(), own.open().tryAcquire(owner).orElseThrow(Admission::busy));
        long cost = limit.map(body -> body.heapCost(request)).orElse(0L);
        Future<Optional<byte[]>> body = cost == 0
                ? read(limit, request)
                : await(own.memory().acquire(owner, cost)).compose(memory -> {
                    permits.keep(own.memory(), memory);
                    return read(limit, request)
                            .onSuccess(
                                    bytes -> memory.shrinkTo(limit.orElseThrow().heapCost(bytes.orElseThrow())));
                });
        return body.compose(bytes -> await(own.turns().acquire(owner, 1)).map(turn -> {
            permits.keepTurn(turn);
            return bytes;
        }));
    }

    private static Future<Optional<byte[]>> read(Optional<BodyLimit> limit, HttpServerRequest request) {
        return limit.map(body ->
                        BodyReceiver.receive(request, body.maxBytes() + 1).map(Optional::of))
                .orElseGet(() -> Future.succeededFuture(Optional.empty()));
    }

    private static Future<FairPool.Permit> await(CompletableFuture<FairPool.Permit> permit) {
        return permit.isDone()
                ? Future.succeededFuture(permit.join())
                : Future.fromCompletionStage(patiently(permit), Vertx.currentContext())
                        .recover(timedOut -> Future.failedFuture(busy()));
    }

    private static CompletableFuture<FairPool.Permit> patiently(CompletableFuture<FairPool.Permit> permit) {
        return permit.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    private static ProblemException busy() {
        return ProblemException.tooMany(
                "too-many-requests",
                "Too many of your requests are open, so this one was not started.",
                Duration.ofSeconds(1));
    }
}
