package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.Verdict.Admitted;
import dev.postern.spec.manifest.Credential;
import java.util.concurrent.TimeUnit;

/** The audit records of one call: ids, verdicts and sizes, and never a target, header or body. */
final class CallAudit {
    private final Audit audit;
    private final Exchange exchange;
    private final AttemptContext context;
    private final long ordinal;
    private final CallHead head;
    private final long started = System.nanoTime();
    private long requestBytes;
    private long responseBytes;

    CallAudit(Audit audit, Exchange exchange, AttemptContext context, long ordinal, JsonNode frame) {
        this.audit = audit;
        this.exchange = exchange;
        this.context = context;
        this.ordinal = ordinal;
        this.head = CallHead.of(frame);
    }

    /** Throws if the record cannot be written, and then the call must not leave. */
    void sending(Admitted call) {
        requestBytes = call.request().body().remaining();
        audit.record(event(Result.ATTEMPT, call.reason())
                .with(
                        "credentials",
                        call.credentials().stream().map(Credential::key).toList()));
    }

    void received(ProviderResponse response) {
        responseBytes = response.bodySize();
    }

    /** Throws if the record cannot be written, with a code that says whether the call may have left. */
    void ended(CallReport report) {
        Result result = switch (report.outcome()) {
            case ANSWERED -> Result.OK;
            case REFUSED, CREDENTIAL_MISSING, HELD -> Result.DENIED;
            case UNAVAILABLE, FAILED -> Result.ERROR;
        };
        AuditEvent event = event(result, report.reason())
                .with("outcome", report.outcome().wireName())
                .with("request_bytes", requestBytes)
                .with("response_bytes", responseBytes)
                .with("duration_ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started));
        report.status().ifPresent(status -> event.with("status", status));
        try {
            audit.record(event);
        } catch (ProblemException e) {
            throw report.outcome().mayHaveLeft()
                    ? new ProblemException(
                            500, "audit-incomplete", "The call may have left, but its end cannot be audited.")
                    : e;
        }
    }

    private AuditEvent event(Result result, String message) {
        AuditEvent event = exchange.event(EgressResource.RELAY, result, message)
                .with("digest", context.digest().value())
                .with("operation_id", context.operationId())
                .with("ordinal", ordinal);
        head.method().ifPresent(method -> event.with("method", method.name()));
        head.host().ifPresent(host -> event.with("host", host));
        return event;
    }
}
