package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.outbound.CallDeadline;
import dev.postern.outbound.CallEnded;
import dev.postern.outbound.ProviderClient;
import dev.postern.outbound.ReplyRoom;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.call.Verdict.Admitted;
import dev.postern.spec.call.Verdict.Denied;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.concurrent.Callable;

/** Takes one fetch frame from decision to screened reply, on the event loop of its request. */
@Singleton
final class CallRelay {
    /** A larger body is screened on a worker, where it does not hold up other calls. */
    private static final int SCREENED_IN_PLACE = 65_536;

    private final Vertx vertx;
    private final AttemptLoader attempts;
    private final Capacity capacity;
    private final ProviderClient providers;

    CallRelay(Vertx vertx, AttemptLoader attempts, Capacity capacity, ProviderClient providers) {
        this.vertx = vertx;
        this.attempts = attempts;
        this.capacity = capacity;
        this.providers = providers;
    }

    /** {@code ordinal} counts the attempt's fetch frames from 1. */
    record Call(
            AttemptContext context,
            long ordinal,
            JsonNode frame,
            CallDeadline deadline,
            CallAudit audit,
            ReplyRoom room) {}

    /** Fails only if the call cannot be audited, or on a fault of our own. */
    Future<CallReport> relay(Call call) {
        return CallPolicy.overLimit(call.ordinal(), call.frame())
                .map(denied -> Future.succeededFuture(denied.report()))
                .orElseGet(() -> decide(call))
                .recover(failure -> failure instanceof CallEnded ended
                        ? Future.succeededFuture(ended.report())
                        : Future.failedFuture(failure))
                .map(report -> {
                    call.audit().ended(report);
                    return report;
                });
    }

    private Future<CallReport> decide(Call call) {
        return read("the policy", attempts.of(call.context()), call)
                .compose(attempt -> judge(attempt, call).compose(verdict -> {
                    Admitted admitted = require(verdict);
                    // Values are opened after the wait for capacity, so that one removed meanwhile is not used.
                    return capacity.run(
                            attempt.team(),
                            call.deadline(),
                            () -> read("the credentials", attempts.open(attempt), call)
                                    .compose(held -> place(held, admitted)
                                            .compose(placed -> send(call, attempt, require(placed), held))));
                }));
    }

    /** Patterns are a Team's own, and a long request can take a while to match against many of them. */
    private Future<Verdict> judge(Attempt attempt, Call call) {
        return attempt.policy().hasPatterns()
                ? vertx.executeBlocking(() -> attempt.policy().decide(call.frame()), false)
                : Future.succeededFuture(attempt.policy().decide(call.frame()));
    }

    /** A signature covers the body. */
    private Future<Verdict> place(HeldValues held, Admitted admitted) {
        return admitted.request().body().remaining() > SCREENED_IN_PLACE
                ? vertx.executeBlocking(() -> held.place(admitted), false)
                : Future.succeededFuture(held.place(admitted));
    }

    private Future<CallReport> send(Call call, Attempt attempt, Admitted placed, HeldValues held) {
        call.audit().sending(placed);
        return providers
                .send(attempt.team() + "/" + attempt.assistant(), placed.request(), call.deadline(), call.room())
                .compose(response -> {
                    call.audit().received(response);
                    return screen(call, response, held, placed.reason());
                });
    }

    private Future<CallReport> screen(Call call, ProviderResponse response, HeldValues held, String admission) {
        Callable<CallReport> screening = () -> response.screen(held, admission, FetchFrame.isBinary(call.frame()));
        if (response.isCompressed()) {
            return call.room().enlarge().compose(granted -> vertx.executeBlocking(screening, false));
        }
        return response.bodySize() <= SCREENED_IN_PLACE
                ? Future.succeededFuture(response.screen(held, admission, FetchFrame.isBinary(call.frame())))
                : vertx.executeBlocking(screening, false);
    }

    private <T> Future<T> read(String what, Uni<T> source, Call call) {
        return call.deadline()
                .beforeSending(
                        what + " could be read",
                        () -> Future.fromCompletionStage(
                                source.onFailure(ProblemException.class)
                                        .transform(problem ->
                                                CallEnded.unavailable(what + " could not be read: " + problem.detail()))
                                        .subscribeAsCompletionStage(),
                                vertx.getOrCreateContext()));
    }

    private static Admitted require(Verdict verdict) {
        if (verdict instanceof Denied denied) {
            throw new CallEnded(denied.report());
        }
        return (Admitted) verdict;
    }
}
