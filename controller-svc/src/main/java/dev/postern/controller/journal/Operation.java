package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CallView;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.api.Views;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.AuditEvent;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** An operation with its calls. Only the {@link Journal} changes it. Not thread-safe. */
public final class Operation {
    final OperationRow row;
    final List<CallRow> calls;
    /** The calls whose end is not known to be committed, each with what waits for that commit. */
    final Map<CallRow, Runnable> unrecorded = new LinkedHashMap<>();

    private Runnable committing = () -> {};

    Operation(OperationRow row, List<CallRow> calls) {
        this.row = row;
        this.calls = new ArrayList<>(calls);
    }

    /** A new operation, which is not yet committed. {@code principal} is whoever asks for it. */
    public static Operation draft(TeamId team, String assistant, Digest digest, String action, String principal) {
        OperationRow row = new OperationRow();
        row.id = UUID.randomUUID();
        row.team = team.value();
        row.assistant = assistant;
        row.action = action;
        row.digest = digest.value();
        row.principal = principal;
        row.createdAt = Instant.now();
        return new Operation(row, List.of());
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
    public Optional<ProblemView> error() {
        return Optional.ofNullable(row.error).map(text -> Views.read(StrictJson.parse(text), ProblemView.class));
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
        ObjectNode json = view().toJson();
        for (int i = 0; i < calls.size(); i++) {
            ((ObjectNode) json.path("calls").get(i)).put("duration_ms", calls.get(i).durationMs);
        }
        return json;
    }

    public List<CallView> calls() {
        return calls.stream().map(CallRow::view).toList();
    }

    public OperationView view() {
        return OperationView.of(
                        row.id.toString(),
                        row.assistant,
                        row.action,
                        row.status.wireName(),
                        calls(),
                        row.principal,
                        row.digest,
                        (long) row.attempts,
                        Views.time(row.createdAt))
                .withResult(result())
                .withError(error())
                .withResolvedBy(Optional.ofNullable(row.resolvedBy));
    }
}
