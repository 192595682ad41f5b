package dev.postern.controller.journal;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One logical Action call. {@code result} and {@code error} are JSON that has already been screened. */
@Entity
@Table(name = "operations")
class OperationRow implements SealedRow {
    @Id
    UUID id;

    /** Makes every change a compare-and-swap, which shuts out a replica that was given up for dead. */
    @Version
    int revision;

    String team;
    String assistant;
    String action;
    String digest;
    String principal;

    @Enumerated(EnumType.STRING)
    Status status;

    int attempts;
    int verifications;

    @Nullable
    UUID requestId;

    @Nullable
    Instant dueAt;

    @Nullable
    String result;

    @Nullable
    String error;

    @Nullable
    String resolvedBy;

    @Nullable
    Sealed progress;

    Instant createdAt;
    Instant updatedAt;

    @Override
    public Identity identity() {
        return () -> StrictJson.array()
                .add("postern-operation")
                .add(team)
                .add(id.toString())
                .add(digest)
                .add(action);
    }

    @Override
    public Object primaryKey() {
        return id;
    }

    @Override
    public @Nullable Sealed envelope() {
        return progress;
    }
}
