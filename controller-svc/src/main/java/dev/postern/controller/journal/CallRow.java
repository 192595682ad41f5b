package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CallView;
import dev.postern.api.Views;
import dev.postern.crypto.Identity;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One provider call of an operation. Its target, headers and body are only in the envelope. */
@Entity
@Table(name = "calls")
class CallRow implements SealedRow {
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

    /** The members {@code url}, {@code request} and {@code rule} of its view. */
    @Nullable
    Sealed details;

    /** What {@code details} holds, once that is known. */
    @Transient
    private @Nullable ObjectNode opened;

    /** {@code first}, and then the envelope's columns. */
    @Nullable
    Object[] values(@Nullable Object... first) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(first));
        values.addAll(Sealed.columns(details));
        return values.toArray();
    }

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

    /** With what the envelope holds. */
    CallView view(Keys keys) {
        if (opened == null && details != null) {
            opened = (ObjectNode) StrictJson.parse(open(keys));
        }
        return opened == null ? view() : Views.read(view().toJson().setAll(opened), CallView.class);
    }

    void seal(Keys keys, CallView view) {
        opened = view.toJson().retain("url", "request", "rule");
        details = Sealed.of(keys, StrictJson.write(opened), identity());
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array()
                .add("postern-call")
                .add(key.operation().toString())
                .add(key.ordinal());
    }

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public @Nullable Sealed envelope() {
        return details;
    }
}
