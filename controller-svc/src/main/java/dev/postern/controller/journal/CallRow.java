package dev.postern.controller.journal;

import dev.postern.api.CallView;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.route.Method;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One provider call of an operation. It never holds a target, header or body. */
@Entity
@Table(name = "calls")
class CallRow {
    static final String PENDING = "pending";

    @Embeddable
    record Key(UUID operation, int ordinal) {}

    @EmbeddedId
    Key key;

    @Nullable
    String method;

    @Nullable
    String host;

    @Nullable
    Boolean writes;

    String outcome;

    @Nullable
    Integer status;

    String reason;

    @Nullable
    Integer durationMs;

    /** A provider that answers 4xx has declined the request. 408 can come from a proxy that passed it on all the same. */
    boolean mayHaveWritten() {
        boolean declined = status != null && status / 100 == 4 && status != 408;
        return !declined
                && (writes != null
                        ? writes
                        : method != null && !Method.valueOf(method).isRead())
                && CallOutcome.named(outcome).map(CallOutcome::mayHaveLeft).orElse(true);
    }

    CallView view() {
        return CallView.of(Optional.ofNullable(method), Optional.ofNullable(host), outcome, reason)
                .withStatus(Optional.ofNullable(status).map(Long::valueOf));
    }
}
