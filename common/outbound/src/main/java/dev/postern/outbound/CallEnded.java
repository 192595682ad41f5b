package dev.postern.outbound;

import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;

/**
 * Ends a call without a response. It has no cause on purpose: a library's message can quote the URL, with a credential
 * in its query, or the provider's unscreened bytes.
 */
public final class CallEnded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient CallReport report;

    public CallEnded(CallReport report) {
        super(report.reason(), null, false, false);
        this.report = report;
    }

    /** Only for a call of which certainly nothing was sent. */
    public static CallEnded unavailable(String reason) {
        return new CallEnded(CallReport.error(CallOutcome.UNAVAILABLE, reason));
    }

    static CallEnded failed(String reason) {
        return new CallEnded(CallReport.error(CallOutcome.FAILED, reason));
    }

    public CallReport report() {
        return report;
    }
}
