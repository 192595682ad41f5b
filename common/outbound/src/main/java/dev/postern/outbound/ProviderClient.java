package dev.postern.outbound;

import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Sends a request to its provider. It follows no redirect, keeps no cookie, and never sends a write twice. */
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
        return send(owner, request, deadline, ReplyRoom.SMALL);
    }

    public Future<ProviderResponse> send(String owner, ProviderRequest request, CallDeadline deadline, ReplyRoom room) {
        return connect(owner, request, deadline).compose(wire -> {
            Transfer first = new Transfer(request, wire, room);
            return first.run(vertx, deadline)
                    .recover(failure -> request.method().isRead() && first.metStaleConnection()
                            ? connectAnew(owner, request, deadline)
                                    .recover(unreachable -> Future.failedFuture(failure))
                                    .compose(fresh -> new Transfer(request, fresh, room).run(vertx, deadline))
                            : Future.failedFuture(failure));
        });
    }

    private Future<HttpClientRequest> connect(String owner, ProviderRequest request, CallDeadline deadline) {
        return deadline.beforeSending(
                "the provider was reached", () -> dialer.dial(owner, request.host()), ProviderClient::abandon);
    }

    /** The pool's other connections may be as stale as the first, so they are closed until it opens a new one. */
    private Future<HttpClientRequest> connectAnew(String owner, ProviderRequest request, CallDeadline deadline) {
        return connect(owner, request, deadline).compose(wire -> {
            if (ConnectionWatch.of(wire.connection())
                    .filter(watch -> !watch.isUnused())
                    .isEmpty()) {
                return Future.succeededFuture(wire);
            }
            abandon(wire);
            return connectAnew(owner, request, deadline);
        });
    }

    private static void abandon(HttpClientRequest unsent) {
        unsent.exceptionHandler(closed -> {}).connection().close();
    }

    /** Sends a request of Postern's own, and waits for its end on a worker thread. */
    public CallReport exchange(String owner, ProviderRequest request, Duration limit) {
        CompletableFuture<ProviderResponse> done = new CompletableFuture<>();
        Context context = vertx.getOrCreateContext();
        context.runOnContext(started -> {
            CallDeadline deadline = new CallDeadline(context, limit);
            send(owner, request, deadline)
                    .andThen(ended -> deadline.release())
                    .onComplete(done::complete, done::completeExceptionally);
        });
        try {
            return done.join().screen(HeldValues.NONE, "answered");
        } catch (CompletionException e) {
            if (e.getCause() instanceof CallEnded ended) {
                return ended.report();
            }
            throw e;
        }
    }
}
