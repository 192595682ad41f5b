package dev.postern.controller.operation;

import dev.postern.api.FileView;
import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.file.Files;
import dev.postern.controller.journal.CallLog;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Leases;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.journal.UnrecordedOutcomeException;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.database.StorageUnavailableException;
import dev.postern.executor.AttemptFault;
import dev.postern.executor.Ending;
import dev.postern.service.access.Admission;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.problem.ProblemMapper;
import dev.postern.service.telemetry.Spans;
import dev.postern.spec.value.TeamId;
import io.opentelemetry.api.trace.Span;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Runs the attempt that an executing operation is due, and journals what came of it. */
@Singleton
final class Runner {
    /** A restart of PostgreSQL takes about this long, and is worth waiting for with a result in hand. */
    private static final Duration OUTAGE_PATIENCE = Duration.ofSeconds(4);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    /** A delivery holds several copies of its file in memory. */
    private final FairPool<TeamId> deliveries = new FairPool<>(4, 2);

    private final Attempts attempts;
    private final Journal journal;
    private final OperationStore store;
    private final Leases leases;
    private final Files files;
    private final StoredInputs storedInputs;
    private final Audit audit;
    private final Spans spans;
    private final CallLog calls;
    private final Admission admission;
    private final Steps steps;

    Runner(
            Attempts attempts,
            Journal journal,
            OperationStore store,
            Leases leases,
            Files files,
            StoredInputs storedInputs,
            Audit audit,
            Spans spans,
            CallLog calls,
            Admission admission,
            Steps steps) {
        this.steps = steps;
        this.admission = admission;
        this.calls = calls;
        this.attempts = attempts;
        this.journal = journal;
        this.store = store;
        this.leases = leases;
        this.files = files;
        this.storedInputs = storedInputs;
        this.audit = audit;
        this.spans = spans;
    }

    /**
     * Returns the operation as it then stands. A failure is journalled rather than thrown.
     *
     * @param preparation what is left to do before the attempt, now that the operation is this caller's to run
     */
    Operation run(Operation operation, Mandate mandate, QueuePermit permit, Supplier<Step> preparation) {
        admission.endTurn();
        return leases.holding(operation, () -> {
            try {
                permit.awaitTurn();
                Runnable journalling = attemptAndJournal(operation, mandate, preparation);
                operation.awaitCommit();
                outlastingOutage(() -> {
                    calls.flush(operation);
                    journalling.run();
                });
                return operation;
            } catch (SupersededException e) {
                return store.byId(operation.team(), operation.id().toString()).orElseThrow(() -> e);
            } catch (StorageUnavailableException e) {
                throw new UnrecordedOutcomeException(operation, e);
            }
        });
    }

    private static void outlastingOutage(Runnable commit) {
        long end = System.nanoTime() + OUTAGE_PATIENCE.toNanos();
        while (true) {
            try {
                commit.run();
                return;
            } catch (StorageUnavailableException e) {
                if (end - System.nanoTime() < 0) {
                    throw e;
                }
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    /** Returns the journal's part, so that a failure to write it is not mistaken for one of the attempt. */
    private Runnable attemptAndJournal(Operation operation, Mandate mandate, Supplier<Step> preparation) {
        try {
            Step step = preparation.get();
            Ending ending = spans.during("attempt", () -> {
                Span.current()
                        .setAttribute("postern.team", operation.team().value())
                        .setAttribute("postern.assistant", step.install().assistant())
                        .setAttribute("postern.action", step.action().id())
                        .setAttribute("postern.operation_id", operation.id().toString());
                return attempt(step, mandate);
            });
            if (ending instanceof Ending.Result result) {
                return () -> journal.complete(operation, result.value());
            }
            if (ending instanceof Ending.Request asked) {
                OperationState waiting = step.state().asking(asked.request().toJson());
                return () -> suspend(operation, waiting);
            }
            if (ending instanceof Ending.Held call) {
                OperationState waiting = steps.toWait(step).holding(call);
                return () -> suspend(operation, waiting);
            }
            throw problemOf(ending, step);
        } catch (RuntimeException failure) {
            ProblemException problem = ProblemMapper.problemOf(failure);
            // After a policy fault the Assistant's word is in doubt, so a person decides rather than its verifier.
            return () -> journal.fail(operation, problem, !problem.code().equals(AttemptFault.POLICY));
        }
    }

    private void suspend(Operation operation, OperationState waiting) {
        try {
            journal.suspend(operation, waiting.toJson(), waiting.request().isEmpty());
        } catch (SupersededException | StorageUnavailableException notDecided) {
            throw notDecided;
        } catch (ProblemException refused) {
            journal.fail(operation, refused, false);
        }
    }

    @SuppressWarnings("try") // The permit is held only to bound the memory in use.
    private Ending attempt(Step step, Mandate mandate) {
        Optional<FileView> file = step.state().file();
        if (file.isEmpty() || !step.state().transcript().isAuthorized()) {
            return attempts.run(
                    step.install(),
                    step.invocation(Optional.empty()),
                    step.operation(),
                    mandate,
                    step.state().approvals());
        }
        try (FairPool.Permit delivery =
                deliveries.acquire(step.install().team(), 1).join()) {
            byte[] content = files.content(step.install().team(), file.get());
            audit.record(step.operation()
                    .event("file.deliver", Result.OK, "delivered")
                    .with("file", file.get().id())
                    .with("size", content.length));
            return attempts.run(
                    step.install(),
                    step.invocation(Optional.of(content)),
                    step.operation(),
                    mandate,
                    step.state().approvals());
        }
    }

    private ProblemException problemOf(Ending ending, Step step) {
        if (ending instanceof Ending.Failure failure) {
            return new ProblemException(502, "action-failed", "The Action failed; see failure and calls.")
                    .with("failure", failure.failure());
        }
        String id = ((Ending.Rejection) ending).storedInput();
        if (step.install().connection(id).isPresent()) {
            // Other Assistants may use it, so one Action's word does not remove it.
            return new ProblemException(
                    409,
                    "stored-input-rejected",
                    "The provider rejected the connection that is bound to " + id
                            + ". The Captain can verify and rotate it.");
        }
        // Only the generation that the attempt held, so that a value set meanwhile survives.
        storedInputs.remove(
                step.install(),
                id,
                Optional.ofNullable(step.state().generations().get(id)));
        return new ProblemException(
                409,
                "stored-input-rejected",
                "The provider rejected " + id + ", so it was removed. Try again to be asked for a new one.");
    }
}
