package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.route.Method;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** Runs an imported Action: it builds the one request that the Action describes, and starts no process. */
record ApiExecutor() implements ActionExecutor {
    private static final Duration ALLOWED = Duration.ofSeconds(60);
    private static final int MAX_REDIRECTS = 5;

    @Override
    public boolean runs(Admitted artifact) {
        return artifact.policy().contract().actions().get(0).is(ApiOperation.Kind.API);
    }

    @Override
    public Ending run(Invocation invocation, AttemptHost host) {
        ApiOperation operation = invocation.action().operation().orElseThrow();
        ApiOperation.Details details = operation.details();
        Deadline deadline = Deadline.after(ALLOWED);
        JsonNode frame = new ApiRequest(operation.route(), details, invocation.input())
                .toFrame(invocation.context().operationId(), host::file);
        for (int ordinal = 1; ; ordinal++) {
            JsonNode answer = host.fetch(frame, ordinal, deadline.remaining());
            if (answer.has("error")) {
                return ApiReply.failure(unanswered(answer.path("error").asText(), ordinal > 1), Optional.empty());
            }
            ApiReply reply = new ApiReply(answer, URI.create(frame.path("url").asText()));
            Optional<String> next =
                    reply.redirect().filter(url -> operation.route().method() == Method.GET);
            if (next.isEmpty() || ordinal > MAX_REDIRECTS) {
                return reply.ending(details, invocation.input(), host);
            }
            // It is judged as a new call, so it gets the credential only if it is still at that credential's host.
            frame = FetchFrame.binary(
                    "GET",
                    next.get(),
                    details.accept().stream()
                            .map(types -> new Header("Accept", types))
                            .toList(),
                    new byte[0]);
        }
    }

    static String unanswered(String code, boolean redirected) {
        if (code.equals(CallOutcome.CREDENTIAL_MISSING.wireName())) {
            return "This Assistant has no credential yet. The Captain must set its secret " + ApiSettings.CREDENTIAL
                    + ".";
        }
        return redirected && code.equals(CallOutcome.REFUSED.wireName())
                ? "The provider redirected to a place that this Action may not call. The Captain can add another host to redirect_hosts in postern.toml."
                : "The call ended as " + code + ". The reason is with the call.";
    }
}
