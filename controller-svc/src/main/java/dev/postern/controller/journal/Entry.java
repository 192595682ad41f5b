package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.AuditEvent;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** An operation with its calls. Only the {@link Journal} changes it. Not thread-safe. */
public final class Entry {
    final OperationRow row;
    final List<CallRow> calls;
    /** The calls whose end is not known to be committed, each with what waits for that commit. */
    final Map<CallRow, Runnable> unrecorded = new LinkedHashMap<>();

    private Runnable committing = () -> {};

    Entry(OperationRow row, List<CallRow> calls) {
        this.row = row;
        this.calls = new ArrayList<>(calls);
    }

    /** A new operation, which is not yet committed. {@code principal} is whoever asks for it. */
    public static Entry draft(Install install, String action, String principal) {
        OperationRow row = new OperationRow();
        row.id = UUID.randomUUID();
        row.team = install.team().value();
        row.assistant = install.assistant();
        row.action = action;
        row.digest = install.digest().value();
        row.principal = principal;
        row.createdAt = Instant.now();
        return new Entry(row, List.of());
    }

    /** Returns once a commit that ran beside the attempt is through, or throws what stopped it. */
    public void awaitCommit() {
        committing.run();
        committing = () -> {};
    }

    /** {@code wait} blocks until the commit is through. */
    void committing(Runnable wait) {
        committing = wait;
    }

    public UUID id() {
        return row.id;
    }

    public TeamId team() {
        return new TeamId(row.team);
    }

    public String assistant() {
        return row.assistant;
    }

    public String action() {
        return row.action;
    }

    /** The id of whoever asked for it. */
    public String principal() {
        return row.principal;
    }

    boolean mayHaveWritten() {
        return calls.stream().anyMatch(CallRow::mayHaveWritten);
    }

    public Digest digest() {
        return new Digest(row.digest);
    }

    public Status status() {
        return row.status;
    }

    /** The open request's id, which changes with every request and can be used once. */
    public Optional<UUID> requestId() {
        return Optional.ofNullable(row.requestId);
    }

    /** When its request expires, its lease runs out or its verifier is asked, according to its status. */
    public Optional<Instant> dueAt() {
        return Optional.ofNullable(row.dueAt);
    }

    public Optional<JsonNode> result() {
        return Optional.ofNullable(row.result).map(StrictJson::parse);
    }

    /** The problem that it failed with. */
    public Optional<JsonNode> error() {
        return Optional.ofNullable(row.error).map(StrictJson::parse);
    }

    /** A Brain sees only what its own token started. */
    public boolean isVisibleTo(Caller caller) {
        return !caller.role().equals(Caller.BRAIN) || caller.id().equals(row.principal);
    }

    /** The event that tells of its present status. */
    JsonNode announcement() {
        return StrictJson.object()
                .put("operation_id", row.id.toString())
                .put("revision", row.revision)
                .put("status", row.status.wireName())
                .put("trace_id", traceId());
    }

    /** An operation outlives the request that began it, so its id serves as the trace id. */
    private String traceId() {
        return row.id.toString().replace("-", "");
    }

    /** An audit record about this operation. */
    public AuditEvent event(String operation, AuditEvent.Result result, String message) {
        return new AuditEvent(
                        traceId(), operation, String.join("/", row.team, row.assistant, row.action), result, message)
                .with("operation_id", row.id.toString())
                .with("caller", row.principal);
    }

    /** For the Admin. A Brain is given no timing, which could tell it something of a value that was searched for. */
    public ObjectNode toTimedJson() {
        ObjectNode json = toJson();
        for (int i = 0; i < calls.size(); i++) {
            ((ObjectNode) json.path("calls").get(i)).put("duration_ms", calls.get(i).durationMs);
        }
        return json;
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object()
                .put("operation_id", row.id.toString())
                .put("assistant", row.assistant)
                .put("action", row.action)
                .put("status", row.status.wireName());
        result().ifPresent(result -> json.set("result", result));
        error().ifPresent(error -> json.set("error", error));
        ArrayNode listed = json.putArray("calls");
        calls.forEach(call -> listed.add(call.toJson()));
        if (row.resolvedBy != null) {
            json.put("resolved_by", row.resolvedBy);
        }
        return json.put("caller", row.principal)
                .put("digest", row.digest)
                .put("attempts", row.attempts)
                .put("created_at", row.createdAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }
}
