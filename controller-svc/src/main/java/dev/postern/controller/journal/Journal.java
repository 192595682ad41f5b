package dev.postern.controller.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ProblemView;
import dev.postern.controller.ControllerConfig;
import dev.postern.controller.team.Teams;
import dev.postern.controller.team.Tokens;
import dev.postern.database.Database;
import dev.postern.database.events.Outbox;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.hibernate.StaleStateException;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/**
 * The state changes of operations. Each has committed by the time it returns, or throws {@link SupersededException} if
 * the entry was no longer the current one. {@code state} is what a later step needs; it is stored sealed.
 */
@Singleton
public final class Journal {
    /** How many requests one Team may have open. */
    public static final int MAX_WAITING = 100;

    private static final Duration CONFIRMATION_LIFETIME = Duration.ofHours(24);
    private static final Duration QUESTION_LIFETIME = Duration.ofMinutes(5);
    private static final int MAX_VERIFICATIONS = 3;
    private static final Duration BETWEEN_VERIFICATIONS = Duration.ofMinutes(1);

    private static final String CHANGED = "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15";
    private static final String INSERT = "insert into operations (" + OperationRow.CHANGING
            + ", id, team, assistant, action, digest, principal, agent, created_at) values (" + CHANGED
            + ", $16, $17, $18, $19, $20, $21, $22, $23) returning team, id";
    private static final String UPDATE = "update operations set (" + OperationRow.CHANGING + ") = (" + CHANGED
            + ") where id = $16 and revision = $17 returning team, id";

    private final Database database;
    private final Keys keys;
    private final Audit audit;
    private final Outbox outbox;
    private final ControllerConfig config;
    private final MeterRegistry meters;

    Journal(Database database, Keys keys, Audit audit, Outbox outbox, ControllerConfig config, MeterRegistry meters) {
        this.database = database;
        this.keys = keys;
        this.audit = audit;
        this.outbox = outbox;
        this.config = config;
        this.meters = meters;
    }

    /** A new operation, which is not yet committed. {@code input} is present if it is to be kept. */
    public Operation draft(
            TeamId team, String assistant, Digest digest, String action, Caller caller, Optional<JsonNode> input) {
        OperationRow row = new OperationRow();
        row.id = UUID.randomUUID();
        row.team = team.value();
        row.assistant = assistant;
        row.action = action;
        row.digest = digest.value();
        row.principal = caller.id();
        row.agent = caller.name();
        row.createdAt = Instant.now();
        Operation draft = new Operation(row, List.of(), keys);
        draft.keep(new OperationRecord(input, Optional.empty(), Optional.empty(), List.of()));
        return draft;
    }

    /** Commits a draft that was refused before anything ran. */
    public void refuse(Operation draft, ProblemException problem) {
        failed(draft, problem, false);
        Database.await(insertAlone(draft));
        audit(draft);
    }

    /**
     * Commits a draft as executing. It is superseded if another operation has the key. Without a key nothing can
     * supersede it, so the commit runs beside the attempt, which has no effect before {@link Operation#awaitCommit}.
     */
    public void beginExecuting(Operation draft, Optional<JsonNode> state, Optional<IdempotencyKey> key) {
        executing(draft, state);
        if (key.isPresent()) {
            database.awaitTransaction(session -> insert(session, draft, key));
            audit(draft);
            return;
        }
        CompletableFuture<?> committed = insertAlone(draft);
        draft.committing(() -> {
            Database.await(committed);
            audit(draft);
        });
    }

    public void beginWaiting(Operation draft, JsonNode state, Optional<IdempotencyKey> key) {
        database.awaitTransaction(session -> admitRequest(session, draft)
                .invoke(chosen -> waiting(draft, state, chosen, true))
                .chain(() -> insert(session, draft, key)));
        audit(draft);
    }

    /**
     * Bounds what agents can pile up before their Captain. The Team's lock makes the count exact, and keeps a request from
     * being opened beside the revocation of its token. Returns the lifetime that the Team has chosen for requests.
     */
    private static Uni<Optional<Duration>> admitRequest(StatelessSession session, Operation operation) {
        return Teams.lock(session, operation.team())
                .chain(() -> session.<Object[]>createNativeQuery("""
                        select count(*) as waiting, exists (select 1 from tokens where id = :principal) as valid,
                            (select request_seconds from teams where id = :team) as seconds
                        from operations where team = :team and status = 'WAITING'""")
                        .setParameter("team", operation.row.team)
                        .setParameter("principal", operation.row.principal)
                        .getSingleResult())
                .invoke(found -> {
                    if (Tokens.isTokenId(operation.row.principal) && !(Boolean) found[1]) {
                        throw Tokens.revoked();
                    }
                    if ((Long) found[0] >= MAX_WAITING) {
                        throw ProblemException.tooMany(
                                "inbox-full",
                                MAX_WAITING + " requests already wait for the Captain.",
                                Duration.ofMinutes(1));
                    }
                })
                .map(found -> Optional.ofNullable((Long) found[2]).map(Duration::ofSeconds));
    }

    /** Opens a request, or throws the problem that says why it cannot be opened. */
    public void suspend(Operation operation, JsonNode state, boolean confirmation) {
        database.awaitTransaction(session -> admitRequest(session, operation)
                .invoke(chosen -> waiting(operation, state, chosen, confirmation))
                .chain(() -> swap(session, operation))
                .chain(() -> announce(session, operation)));
        audit(operation);
    }

    /** Uses up the open request, and begins the next attempt. */
    public void resume(Operation operation, Optional<JsonNode> state) {
        executing(operation, state);
        update(operation);
    }

    public void complete(Operation operation, JsonNode result) {
        operation.keep(operation.record().withResult(Optional.of(result)));
        move(operation, Status.COMPLETED, Optional.empty(), Optional.empty());
        update(operation);
    }

    /** Ends an operation as uncertain or without effect, as its calls decide. */
    public void fail(Operation operation, ProblemException problem, boolean verifiable) {
        failed(operation, problem, verifiable);
        update(operation);
    }

    /** Fails an operation whose lease or request has run out. Returns it as it then stands. */
    public Operation failOverdue(Operation stale, ProblemException problem) {
        // Under the lock no further call can be opened, so the calls read after it are all that there will be.
        return database.awaitTransaction(session -> session.get(
                        OperationRow.class, stale.id(), LockModeType.PESSIMISTIC_WRITE)
                .chain(row -> OperationStore.withCalls(session, List.of(row), keys))
                .map(store -> store.get(0))
                .call(operation -> {
                    if (operation.row.revision != stale.row.revision
                            || operation.dueAt().orElseThrow().isAfter(Instant.now())) {
                        return Uni.createFrom().voidItem();
                    }
                    failed(operation, problem, true);
                    return session.update(operation.row)
                            .call(() -> announce(session, operation))
                            .invoke(() -> audit(operation));
                }));
    }

    /** Takes one of an uncertain operation's few verifications, and schedules the next in case this one tells nothing. */
    public void claimVerification(Operation operation) {
        if (++operation.row.verifications < MAX_VERIFICATIONS) {
            operation.row.dueAt = Instant.now().plus(BETWEEN_VERIFICATIONS);
        } else {
            move(operation, Status.UNCERTAIN, Optional.empty(), Optional.empty());
        }
        database.awaitStatement(session -> swap(session, operation));
    }

    /** Settles an uncertain operation. Its error stays if the write did not occur. */
    public void resolve(Operation operation, boolean occurred, Optional<JsonNode> result, String by) {
        operation.keep(operation.record().withResult(result));
        move(operation, occurred ? Status.COMPLETED : Status.NO_EFFECT, Optional.empty(), Optional.empty());

        operation.row.error = occurred ? null : operation.row.error;
        operation.row.resolvedBy = by;
        update(operation);
    }

    public Optional<JsonNode> state(Operation operation) {
        return Optional.ofNullable(operation.row.progress).map(kept -> StrictJson.parse(operation.row.open(keys)));
    }

    private void executing(Operation operation, Optional<JsonNode> state) {
        move(operation, Status.EXECUTING, Optional.of(config.lease()), state);
        operation.row.attempts++;
    }

    private void waiting(Operation operation, JsonNode state, Optional<Duration> chosen, boolean confirmation) {
        Duration lifetime =
                chosen.or(config::requestLifetime).orElse(confirmation ? CONFIRMATION_LIFETIME : QUESTION_LIFETIME);
        move(operation, Status.WAITING, Optional.of(lifetime), Optional.of(state));
        operation.row.requestId = UUID.randomUUID();
    }

    private void failed(Operation operation, ProblemException problem, boolean verifiable) {
        boolean uncertain = operation.mayHaveWritten();
        // An executing operation has its progress kept only if its Action declares a verifier.
        Optional<JsonNode> state = uncertain && verifiable ? state(operation) : Optional.empty();
        move(
                operation,
                uncertain ? Status.UNCERTAIN : Status.NO_EFFECT,
                state.map(kept -> config.verifyDelay()),
                state);
        operation.row.error = text(problem.toJson().remove(List.of("type", "title")));
    }

    private void move(Operation operation, Status status, Optional<Duration> dueIn, Optional<JsonNode> state) {
        OperationRow row = operation.row;
        row.record = Sealed.of(keys, StrictJson.write(operation.record().toJson()), row.recordIdentity());
        row.status = status;
        row.updatedAt = Instant.now();
        row.dueAt = dueIn.map(row.updatedAt::plus).orElse(null);
        row.requestId = null;
        row.progress = state.map(json -> Sealed.of(keys, StrictJson.write(json), row.identity()))
                .orElse(null);
    }

    private Uni<Void> insert(StatelessSession session, Operation draft, Optional<IdempotencyKey> key) {
        return session.insert(draft.row)
                .call(() -> key.isPresent()
                        ? claim(session, draft.row, key.get())
                        : Uni.createFrom().voidItem())
                .chain(() -> announce(session, draft));
    }

    private static Uni<Integer> claim(StatelessSession session, OperationRow row, IdempotencyKey key) {
        return session.createNativeQuery("""
                        insert into idempotency_keys (team, key, fingerprint, operation)
                        values (:team, :key, :fingerprint, :operation) on conflict (team, key) do nothing""")
                .setParameter("team", row.team)
                .setParameter("key", key.key().hex())
                .setParameter("fingerprint", key.fingerprint().hex())
                .setParameter("operation", row.id)
                .executeUpdate()
                .invoke(inserted -> {
                    if (inserted == 0) {
                        throw new SupersededException();
                    }
                });
    }

    private CompletableFuture<?> insertAlone(Operation draft) {
        OperationRow row = draft.row;
        return outbox.change(
                INSERT,
                draft::announcement,
                row.values(
                        row.id,
                        row.team,
                        row.assistant,
                        row.action,
                        row.digest,
                        row.principal,
                        row.agent,
                        row.createdAt.atOffset(ZoneOffset.UTC)));
    }

    private void update(Operation operation) {
        OperationRow row = operation.row;
        int revision = row.revision++;
        try {
            if (!Database.await(outbox.change(UPDATE, operation::announcement, row.values(row.id, revision)))) {
                throw new SupersededException();
            }
        } catch (RuntimeException e) {
            // With the old revision, trying again is safe whether or not the change was made.
            row.revision = revision;
            throw e;
        }
        audit(operation);
    }

    private static Uni<Void> swap(StatelessSession session, Operation operation) {
        return session.update(operation.row)
                .onFailure(failure ->
                        failure instanceof StaleStateException || failure.getCause() instanceof StaleStateException)
                .transform(stale -> new SupersededException());
    }

    private Uni<Void> announce(StatelessSession session, Operation operation) {
        return outbox.add(session, operation.row.team, operation.id().toString(), operation::announcement);
    }

    private void audit(Operation operation) {
        Optional<String> code = operation.error().map(ProblemView::code);
        meters.counter("postern.operations", "status", operation.status().wireName())
                .increment();
        audit.print(operation.event(
                "operation.journal",
                code.isPresent() ? Result.ERROR : Result.OK,
                operation.status().wireName() + code.map(text -> ": " + text).orElse("")));
    }

    private static String text(JsonNode json) {
        return new String(StrictJson.write(json), US_ASCII);
    }
}
