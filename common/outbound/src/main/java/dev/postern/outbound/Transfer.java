package dev.postern.outbound;

import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.route.Method;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One request, written once, and its bounded response. Any failure closes the connection and is {@code failed}. */
final class Transfer {
    private static final Set<Method> EXPECT_BODY = Set.of(Method.POST, Method.PUT, Method.PATCH);

    private static final Pattern LENGTH = Pattern.compile("[0-9]{1,9}");

    private final ProviderRequest request;
    private final HttpClientRequest wire;
    private final Promise<ProviderResponse> result = Promise.promise();

    private final Optional<ConnectionWatch> watch;
    private final ReplyRoom room;
    private Buffer body = Buffer.buffer(0);
    private boolean stale;

    Transfer(ProviderRequest request, HttpClientRequest wire, ReplyRoom room) {
        this.room = room;
        this.request = request;
        this.wire = wire;
        this.watch = ConnectionWatch.of(wire.connection());
    }

    Future<ProviderResponse> run(Vertx vertx, CallDeadline deadline) {
        deadline.onPassed(cause -> abort(cause + " before the response was complete"));
        request.timeout().ifPresent(timeout -> {
            long timer = vertx.setTimer(
                    timeout.toMillis(), id -> abort("the call's timeout_ms passed before the response was complete"));
            result.future().onComplete(ended -> vertx.cancelTimer(timer));
        });
        if (!result.future().isComplete()) {
            wire.exceptionHandler(this::broke);
            wire.response().onSuccess(this::read).onFailure(this::broke);
            write();
        }
        return result.future();
    }

    /** Whether it failed because a kept-alive connection closed before any byte of a reply. */
    boolean metStaleConnection() {
        return stale;
    }

    private void write() {
        watch.ifPresent(ConnectionWatch::sending);
        wire.setMethod(HttpMethod.valueOf(request.method().name()))
                .setURI(request.target())
                .setFollowRedirects(false)
                .putHeader("host", request.host());
        request.headers().forEach(header -> wire.putHeader(header.spelling(), header.value()));
        if (!wire.headers().contains("user-agent")) {
            wire.putHeader("user-agent", "Postern");
        }
        wire.putHeader("accept-encoding", "identity");
        if (request.body().hasRemaining() || EXPECT_BODY.contains(request.method())) {
            wire.end(Buffer.buffer(request.bodyBytes())).onFailure(this::broke);
        } else {
            wire.end().onFailure(this::broke);
        }
    }

    private void read(HttpClientResponse response) {
        List<Header> headers = response.headers().entries().stream()
                .map(field -> new Header(field.getKey(), field.getValue()))
                .toList();
        // Room for the whole body spares copying it again and again as it grows.
        Optional.ofNullable(response.getHeader("content-length"))
                .filter(LENGTH.asMatchPredicate())
                .ifPresent(
                        length -> body = Buffer.buffer(Math.min(Integer.parseInt(length), ProviderResponse.MAX_BODY)));
        response.exceptionHandler(this::broke)
                .handler(chunk -> append(response, chunk))
                .endHandler(end -> {
                    if (leavesConnectionInDoubt()) {
                        wire.connection().close();
                    }
                    result.tryComplete(new ProviderResponse(response.statusCode(), headers, body.getBytes()));
                });
        ProviderResponse.headFault(response.statusCode(), headers).ifPresent(this::abort);
    }

    private void append(HttpClientResponse response, Buffer chunk) {
        if (body.length() + chunk.length() > room.limit()) {
            abort(ProviderResponse.tooLarge(room.limit()));
            return;
        }
        boolean outgrows = body.length() <= ProviderResponse.MAX_BODY
                && body.length() + chunk.length() > ProviderResponse.MAX_BODY;
        body.appendBuffer(chunk);
        if (outgrows) {
            response.pause();
            room.enlarge().onComplete(granted -> response.resume());
        }
    }

    /** Some servers skip a body that the method does not expect, then read it as the start of the next request. */
    private boolean leavesConnectionInDoubt() {
        return request.body().hasRemaining() && !EXPECT_BODY.contains(request.method());
    }

    private void broke(Throwable cause) {
        stale |= !result.future().isComplete()
                && watch.map(ConnectionWatch::isReusedAndSilent).orElse(true);
        abort(
                cause instanceof TooLongHttpHeaderException
                        ? ProviderResponse.HEADERS_TOO_LARGE
                        : "the connection ended early, or the response was not valid HTTP");
    }

    private void abort(String reason) {
        if (result.tryFail(CallEnded.failed(reason))) {
            wire.connection().close();
        }
    }
}
