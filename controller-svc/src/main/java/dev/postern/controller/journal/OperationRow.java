package dev.postern.controller.journal;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One logical Action call. Its result and its {@code error} have already been screened. */
@Entity
@Table(name = "operations")
class OperationRow implements SealedRow {
    /** The columns that can change, for the statements that the {@link Journal} sends without Hibernate. */
    static final String CHANGING =
            "revision, status, attempts, verifications, request_id, due_at, error, resolved_by, updated_at, key_id, nonce, ciphertext, record_key_id, record_nonce, record_ciphertext";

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

    /** The caller's name. Without one it goes by {@code principal}. */
    @Nullable
    String agent;

    @Enumerated(EnumType.STRING)
    Status status;

    int attempts;
    int verifications;

    @Nullable
    UUID requestId;

    @Nullable
    Instant dueAt;

    /** Only in rows that an earlier release wrote. The result is now part of {@code record}. */
    @Nullable
    String result;

    @Nullable
    String error;

    @Nullable
    String resolvedBy;

    @Nullable
    Sealed progress;

    @AttributeOverride(name = "keyId", column = @Column(name = "record_key_id"))
    @AttributeOverride(name = "nonce", column = @Column(name = "record_nonce"))
    @AttributeOverride(name = "ciphertext", column = @Column(name = "record_ciphertext"))
    @Nullable
    Sealed record;

    Instant createdAt;
    Instant updatedAt;

    /** The values of {@link #CHANGING}, and then {@code others}. */
    @Nullable
    Object[] values(@Nullable Object... others) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(
                revision,
                status.name(),
                attempts,
                verifications,
                requestId,
                dueAt == null ? null : dueAt.atOffset(ZoneOffset.UTC),
                error,
                resolvedBy,
                updatedAt.atOffset(ZoneOffset.UTC)));
        values.addAll(Sealed.columns(progress));
        values.addAll(Sealed.columns(record));
        values.addAll(Arrays.asList(others));
        return values.toArray();
    }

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

    Identity recordIdentity() {
        return () -> StrictJson.array()
                .add("postern-operation-record")
                .add(team)
                .add(id.toString())
                .add(digest)
                .add(action);
    }

    @Override
    public SealedRow attribute(String name) {
        return name.equals("record") ? new SealedRecord(id, record, recordIdentity()) : this;
    }

    private record SealedRecord(Object primaryKey, @Nullable Sealed envelope, Identity identity) implements SealedRow {}
}
