package dev.postern.executor;

import dev.postern.api.ProblemView;
import java.time.Duration;

/** An attempt that broke the protocol, or could not begin. It names the condition, and never holds the Action's bytes. */
public final class AttemptFault extends RuntimeException {
    public static final String POLICY = "policy-fault";
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;

    public AttemptFault(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    static AttemptFault timeout(Duration allowed) {
        return new AttemptFault(
                504, "assistant-timeout", "The Action did not finish within " + allowed.toSeconds() + " s.");
    }

    public static AttemptFault transport(String condition) {
        return new AttemptFault(502, "assistant-rpc-failed", "The Action " + condition + ".");
    }

    static AttemptFault policy(String reason) {
        return new AttemptFault(502, POLICY, "The Action's answer was refused: " + reason + ".");
    }

    public ProblemView problem() {
        return ProblemView.of((long) status, code, String.valueOf(getMessage()));
    }
}
