package dev.postern.controller.notification;

import dev.postern.api.Views;
import dev.postern.api.WebhookView;
import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a Team is told of new requests. The address is sealed too, since at Slack and ntfy it is the credential. */
@Entity
@Table(name = "webhooks")
class WebhookRow implements SealedRow {
    @Id
    String id;

    String team;
    String format;
    String host;

    /** The members {@code url} and {@code secret}. */
    Sealed target;

    Instant createdAt;

    @Nullable
    Boolean delivered;

    @Nullable
    String lastResult;

    @Nullable
    Instant lastTriedAt;

    WebhookView view() {
        return WebhookView.of(id, format, host)
                .withDelivered(Optional.ofNullable(delivered))
                .withLastResult(Optional.ofNullable(lastResult))
                .withLastTriedAt(Optional.ofNullable(lastTriedAt).map(Views::time));
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array().add("postern-webhook").add(team).add(id);
    }

    @Override
    public Object primaryKey() {
        return id;
    }

    @Override
    public Sealed envelope() {
        return target;
    }
}
