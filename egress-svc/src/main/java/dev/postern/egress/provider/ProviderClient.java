package dev.postern.egress.provider;

import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientRequest;
import jakarta.inject.Singleton;

/** Sends a request to its provider at most once. It follows no redirect, keeps no cookie and decodes nothing. */
@Singleton
public final class ProviderClient {
    private final Vertx vertx;
    private final Dialer dialer;

    ProviderClient(Vertx vertx, Dialer dialer) {
        this.vertx = vertx;
        this.dialer = dialer;
    }

    /** Fails with {@link CallEnded}. Calls with different owners never share a connection. */
    public Future<ProviderResponse> send(String owner, ProviderRequest request, CallDeadline deadline) {
        return deadline.beforeSending(
                        "the provider was reached", () -> dialer.dial(owner, request.host()), ProviderClient::abandon)
                .compose(wire -> new Transfer(request, wire).run(vertx, deadline));
    }

    private static void abandon(HttpClientRequest unsent) {
        unsent.exceptionHandler(closed -> {}).connection().close();
    }
}
