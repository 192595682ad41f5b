package dev.postern.service.body;

import dev.postern.service.problem.ProblemException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.OptionalLong;

/** Collects a request's body on the event loop, so that a slow sender holds no thread. */
public final class BodyReceiver {
    private static final long CHECK_MILLIS = 1_000;

    private final Promise<byte[]> whole = Promise.promise();
    private final Pace pace = new Pace();
    private final Buffer body = Buffer.buffer();
    private final int maxBytes;
    private long lastArrival = System.nanoTime();

    private BodyReceiver(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** The first {@code maxBytes} of the body. The rest is discarded as it arrives. */
    public static Future<byte[]> receive(HttpServerRequest request, int maxBytes) {
        if (request.isEnded() || announcedLength(request).orElse(1) == 0) {
            return Future.succeededFuture(new byte[0]);
        }
        BodyReceiver receiver = new BodyReceiver(maxBytes);
        Vertx vertx = Vertx.currentContext().owner();
        long timer = vertx.setPeriodic(CHECK_MILLIS, id -> receiver.checkPace());
        request.handler(receiver::append)
                .endHandler(ended -> receiver.finish())
                .exceptionHandler(
                        closed -> receiver.whole.tryFail(ProblemException.badRequest("The request body broke off.")))
                .resume();
        if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            request.response().writeContinue();
        }
        return receiver.whole.future().andThen(ended -> {
            vertx.cancelTimer(timer);
            request.handler(null).endHandler(null).exceptionHandler(null);
        });
    }

    /** Empty for a chunked body. */
    static OptionalLong announcedLength(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        return request.getHeader("Transfer-Encoding") != null
                ? OptionalLong.empty()
                : OptionalLong.of(length == null ? 0 : Long.parseLong(length));
    }

    private void append(Buffer chunk) {
        long now = System.nanoTime();
        pace.received(chunk.length(), now - lastArrival);
        lastArrival = now;
        body.appendBuffer(chunk, 0, Math.min(chunk.length(), maxBytes - body.length()));
        if (body.length() == maxBytes) {
            finish();
        }
    }

    private void finish() {
        whole.tryComplete(body.getBytes());
    }

    private void checkPace() {
        if (pace.isTooSlow(System.nanoTime() - lastArrival)) {
            whole.tryFail(Pace.tooSlow());
        }
    }
}
