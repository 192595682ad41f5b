package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CallView;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.api.Views;
import dev.postern.database.keys.Keys;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.AuditEvent;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An operation with its calls. Only the {@link Journal} changes it. Not thread-safe. */
public final class Operation {
    final OperationRow row;
    final List<CallRow> calls;
    /** The calls whose end is not known to be committed, each with what waits for that commit. */
    final Map<CallRow, Runnable> unrecorded = new LinkedHashMap<>();

    private Runnable committing = () -> {};

    private final Keys keys;
    private @Nullable OperationRecord record;

    Operation(OperationRow row, List<CallRow> calls, Keys keys) {
        this.row = row;
        this.calls = new ArrayList<>(calls);
        this.keys = keys;
    }

    /** It is opened when it is first needed. */
    public OperationRecord record() {
        if (record == null) {
            record = row.record == null
                    ? OperationRecord.EMPTY.withResult(
                            Optional.ofNullable(row.result).map(StrictJson::parse))
                    : OperationRecord.fromJson(
                            StrictJson.parse(row.attribute("record").open(keys)));
        }
        return record;
    }

    /** The journal's next change commits it. */
    void keep(OperationRecord next) {
        record = next;
    }

    /** Notes the rule that decided. The journal's next change commits it. */
    public void decidedBy(Optional<String> rule) {
        keep(record().withRule(rule));
    }

    /** Notes the answer to the open request. The journal's next change commits it. */
    public void answered(OperationRecord.Kind kind, String by) {
        keep(record().with(new OperationRecord.Answer(requestId().orElseThrow().toString(), kind, by)));
    }

    /** The name of whoever asked for it. */
    public String agent() {
        return Objects.requireNonNullElse(row.agent, row.principal);
    }

    /** Whether an agent asked for it. Rules and pauses apply to no one else. */
    public boolean isAgents() {
        return row.principal.startsWith(Caller.BRAIN + "-");
    }

    public int callCount() {
        return calls.size();
    }

    public Instant createdAt() {
        return row.createdAt;
    }

    public Disposition disposition() {
        return Disposition.of(row);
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

    public boolean mayHaveWritten() {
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
        return record().result();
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
        AuditEvent event = new AuditEvent(
                        traceId(), operation, String.join("/", row.team, row.assistant, row.action), result, message)
                .with("operation_id", row.id.toString())
                .with("caller", row.principal);
        return agent().equals(row.principal) ? event : event.with("caller_name", agent());
    }

    /** For the Admin. A Brain is given no timing, which could tell it something of a value that was searched for. */
    public ObjectNode toTimedJson() {
        ObjectNode json = fullView().toJson();
        for (int i = 0; i < calls.size(); i++) {
            ((ObjectNode) json.path("calls").get(i)).put("duration_ms", calls.get(i).durationMs);
        }
        return json;
    }

    /** With what each call sent, as far as that was kept. */
    public List<CallView> sent() {
        return calls.stream().map(call -> call.view(keys)).toList();
    }

    /** For a Captain: {@link #view}, with the input and the requests. */
    public OperationView fullView() {
        return view().withCalls(sent()).withInput(record().input());
    }

    /** A completed operation is incomplete if a provider call was refused, failed, or got an error. */
    private String dispositionName() {
        boolean troubled = calls.stream()
                .anyMatch(call ->
                        call.status == null ? !call.outcome.equals(CallOutcome.HELD.wireName()) : call.status >= 400);
        return row.status == Status.COMPLETED && troubled && row.resolvedBy == null
                ? "incomplete"
                : disposition().wireName();
    }

    public OperationView view() {
        return OperationView.of(
                        row.id.toString(),
                        row.assistant,
                        row.action,
                        row.status.wireName(),
                        sent().stream()
                                .map(call -> call.withUrl(Optional.empty()).withRequest(Optional.empty()))
                                .toList(),
                        row.principal,
                        row.digest,
                        (long) row.attempts,
                        Views.time(row.createdAt))
                .withResult(result())
                .withError(error())
                .withResolvedBy(Optional.ofNullable(row.resolvedBy))
                .withDisposition(dispositionName())
                .withAgent(agent())
                .withRule(record().rule())
                .withApprovedBy(record().who(OperationRecord.Kind.APPROVED))
                .withDeniedBy(record().who(OperationRecord.Kind.DENIED));
    }
}
