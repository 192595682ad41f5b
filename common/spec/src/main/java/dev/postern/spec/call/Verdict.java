package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.RouteTable;
import java.util.List;

/** Whether a provider call may go on. The reason names rules, declarations and positions, never the call's own text. */
public sealed interface Verdict {
    String reason();

    /** What the call does if it is sent. */
    Effect effect();

    /**
     * A call that may go on.
     *
     * @param request exactly what was checked
     * @param credentials go with it, in the order of placement
     * @param routes those of the Action's own that match it; none if the Action has no routes of its own
     */
    record Admitted(
            ProviderRequest request,
            Effect effect,
            List<Credential> credentials,
            List<RouteTable.Match> routes,
            String reason)
            implements Verdict {
        public Admitted {
            credentials = List.copyOf(credentials);
        }

        /** A request that no layer has judged yet. */
        public static Admitted of(ProviderRequest request) {
            return new Admitted(request, effectOf(request.method()), List.of(), List.of(), "");
        }

        public Admitted with(ProviderRequest changed) {
            return new Admitted(changed, effect, credentials, routes, reason);
        }

        public Denied refuse(String why) {
            return new Denied(CallOutcome.REFUSED, effect, why);
        }

        /** The refusal for a credential that has no value. */
        public Denied lacks(String why) {
            return new Denied(CallOutcome.CREDENTIAL_MISSING, effect, why);
        }
    }

    /** Nothing may be sent. */
    record Denied(CallOutcome outcome, Effect effect, String reason) implements Verdict {
        /** The refusal of a frame that was not read as a request. */
        public static Denied unread(JsonNode frame, String reason) {
            return new Denied(
                    CallOutcome.REFUSED,
                    CallHead.of(frame).method().map(Verdict::effectOf).orElse(Effect.READ_ONLY),
                    reason);
        }

        public CallReport report() {
            return CallReport.error(outcome, reason);
        }
    }

    private static Effect effectOf(Method method) {
        return method.isRead() ? Effect.READ_ONLY : Effect.MUTATING;
    }
}
