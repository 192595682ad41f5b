package dev.postern.outbound;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * The moment after which nobody waits for a call: its deadline, or the controller hanging up. It and every step of the
 * call run on one event loop, so a call is never both reported as unsent and sent.
 */
public final class CallDeadline {
    private static final String DEADLINE = "the attempt's deadline passed";

    private final Context context;
    private final Promise<String> passed = Promise.promise();
    private final long timer;

    public CallDeadline(Context context, Duration remaining) {
        this.context = context;
        this.timer = context.owner().setTimer(Math.max(1, remaining.toMillis()), id -> passed.tryComplete(DEADLINE));
        if (remaining.isZero()) {
            passed.complete(DEADLINE);
        }
    }

    /** May be called from any thread. */
    public void hangUp() {
        context.runOnContext(ignored -> passed.tryComplete("the controller hung up"));
    }

    /** Frees the timer of a call that is over. */
    public void release() {
        context.owner().cancelTimer(timer);
    }

    /** Runs a step that comes before sending, unless the deadline is first: then the call is {@code unavailable}. */
    public <T> Future<T> beforeSending(String goal, Supplier<Future<T>> step) {
        return beforeSending(goal, step, late -> {});
    }

    /** The same, for a step whose result must be given back if it comes too late. */
    public <T> Future<T> beforeSending(String goal, Supplier<Future<T>> step, Handler<T> giveBack) {
        Promise<T> result = Promise.promise();
        onPassed(cause -> result.tryFail(CallEnded.unavailable(cause + " before " + goal + "; nothing was sent")));
        if (!passed.future().isComplete()) {
            step.get().onFailure(result::tryFail).onSuccess(value -> {
                if (!result.tryComplete(value)) {
                    giveBack.handle(value);
                }
            });
        }
        return result.future();
    }

    /** Tells {@code listener} the cause, at once if the deadline has already passed. */
    void onPassed(Handler<String> listener) {
        passed.future().onSuccess(listener);
    }
}
