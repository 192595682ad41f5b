package dev.postern.egress.relay;

import dev.postern.outbound.CallDeadline;
import dev.postern.outbound.EgressConfig;
import dev.postern.service.limit.FairPool;
import dev.postern.spec.value.TeamId;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Bounds the calls in progress, and with them the responses in memory. One Team may take three quarters of them. */
@Singleton
final class Capacity {
    private final Vertx vertx;
    private final FairPool<TeamId> calls;

    Capacity(EgressConfig config, Vertx vertx) {
        if (config.maxCalls() < 1) {
            throw new ConfigurationException("postern.egress.max-calls must be at least 1");
        }
        this.vertx = vertx;
        this.calls = new FairPool<>(config.maxCalls(), config.maxCalls() - config.maxCalls() / 4);
    }

    <T> Future<T> run(TeamId team, CallDeadline deadline, Supplier<Future<T>> call) {
        return deadline.beforeSending(
                        "egress-svc had room for the call",
                        () -> Future.fromCompletionStage(calls.acquire(team, 1), vertx.getOrCreateContext()),
                        FairPool.Permit::close)
                .compose(permit ->
                        Future.succeededFuture().compose(ready -> call.get()).andThen(ended -> permit.close()));
    }
}
