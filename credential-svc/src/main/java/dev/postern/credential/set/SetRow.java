package dev.postern.credential.set;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A Capsule's credential set, or its tombstone. */
@Entity
@Table(name = "credential_sets")
class SetRow implements SealedRow {
    @Embeddable
    record Key(String capsule, String id) {}

    @EmbeddedId
    Key key;

    String service;
    int schemaVersion;
    String profileId;
    String label;
    long generation;
    String requestHmac;

    @Nullable
    Sealed secret;

    /** A connection's, separated by spaces. The Service's own sets have none. */
    @Nullable
    String hosts;

    @AttributeOverride(name = "keyId", column = @Column(name = "token_key_id"))
    @AttributeOverride(name = "nonce", column = @Column(name = "token_nonce"))
    @AttributeOverride(name = "ciphertext", column = @Column(name = "token_ciphertext"))
    @Nullable
    Sealed token;

    @Nullable
    Instant leaseEnds;

    @Nullable
    Instant usedAt;

    Instant createdAt;
    Instant updatedAt;

    boolean isActive() {
        return secret != null;
    }

    /** All that any caller is ever told of a set. */
    ObjectNode meta() {
        return StrictJson.object()
                .put("id", key.id())
                .put("profile_id", profileId)
                .put("label", label)
                .put("generation", generation)
                .put("status", isActive() ? "active" : "revoked")
                .put("created_at", createdAt.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("updated_at", updatedAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public @Nullable Sealed envelope() {
        return secret;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array()
                .add("shimpz-driver-credential")
                .add(service)
                .add(schemaVersion)
                .add(key.capsule())
                .add(key.id())
                .add(profileId)
                .add(generation);
    }

    @Override
    public SealedRow attribute(String name) {
        return name.equals("token") ? mintedToken() : this;
    }

    SealedRow mintedToken() {
        return new SealedToken(
                key,
                token,
                () -> StrictJson.array()
                        .add("postern-minted-token")
                        .add(identity().associatedData()));
    }

    private record SealedToken(Object primaryKey, @Nullable Sealed envelope, Identity identity) implements SealedRow {}
}
