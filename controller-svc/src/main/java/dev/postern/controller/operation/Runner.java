package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.attempt.Ending;
import dev.postern.controller.attempt.Faults;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.file.FileInfo;
import dev.postern.controller.file.Files;
import dev.postern.controller.journal.CallLog;
import dev.postern.controller.journal.Entries;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Leases;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.journal.UnrecordedOutcomeException;
import dev.postern.controller.limit.Place;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.database.StorageUnavailableException;
import dev.postern.service.access.Admission;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.problem.ProblemMapper;
import dev.postern.service.telemetry.Spans;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.request.HumanRequest;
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
    private final Entries entries;
    private final Leases leases;
    private final Files files;
    private final StoredInputs storedInputs;
    private final Audit audit;
    private final Spans spans;
    private final CallLog calls;
    private final Admission admission;

    Runner(
            Attempts attempts,
            Journal journal,
            Entries entries,
            Leases leases,
            Files files,
            StoredInputs storedInputs,
            Audit audit,
            Spans spans,
            CallLog calls,
            Admission admission) {
        this.admission = admission;
        this.calls = calls;
        this.attempts = attempts;
        this.journal = journal;
        this.entries = entries;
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
    Entry run(Entry entry, Mandate mandate, Place place, Supplier<Step> preparation) {
        admission.endTurn();
        return leases.holding(entry, () -> {
            try {
                place.awaitTurn();
                Runnable journalling = attemptAndJournal(entry, mandate, preparation);
                entry.awaitCommit();
                outlastingOutage(() -> {
                    calls.flush(entry);
                    journalling.run();
                });
                return entry;
            } catch (SupersededException e) {
                return entries.byId(entry.team(), entry.id().toString()).orElseThrow(() -> e);
            } catch (StorageUnavailableException e) {
                throw new UnrecordedOutcomeException(entry, e);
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
    private Runnable attemptAndJournal(Entry entry, Mandate mandate, Supplier<Step> preparation) {
        try {
            Step step = preparation.get();
            Ending ending = spans.during("attempt", () -> {
                Span.current()
                        .setAttribute("postern.team", entry.team().value())
                        .setAttribute("postern.assistant", step.install().assistant())
                        .setAttribute("postern.action", step.action().id())
                        .setAttribute("postern.operation_id", entry.id().toString());
                return attempt(step, mandate);
            });
            if (ending instanceof Ending.Result result) {
                return () -> journal.complete(entry, result.value());
            }
            if (ending instanceof Ending.Request asked) {
                Progress waiting = step.progress().asking(admit(asked.request(), step));
                return () -> suspend(entry, waiting);
            }
            throw problemOf(ending, step);
        } catch (RuntimeException failure) {
            ProblemException problem = ProblemMapper.problemOf(failure);
            // After a policy fault the Assistant's word is in doubt, so a person decides rather than its verifier.
            return () -> journal.fail(entry, problem, !problem.code().equals(Faults.POLICY));
        }
    }

    private void suspend(Entry entry, Progress waiting) {
        try {
            journal.suspend(entry, waiting.toJson());
        } catch (SupersededException | StorageUnavailableException notDecided) {
            throw notDecided;
        } catch (ProblemException refused) {
            journal.fail(entry, refused, false);
        }
    }

    @SuppressWarnings("try") // The permit is held only to bound the memory in use.
    private Ending attempt(Step step, Mandate mandate) {
        Optional<FileInfo> file = step.progress().file();
        if (file.isEmpty() || !step.progress().transcript().isAuthorized()) {
            return attempts.run(step.install(), step.invocation(Optional.empty()), step.entry(), mandate);
        }
        try (FairPool.Permit delivery =
                deliveries.acquire(step.install().team(), 1).join()) {
            byte[] content = files.content(step.install().team(), file.get());
            audit.record(step.entry()
                    .event("file.deliver", Result.OK, "delivered")
                    .with("file", file.get().id())
                    .with("size", content.length));
            return attempts.run(step.install(), step.invocation(Optional.of(content)), step.entry(), mandate);
        }
    }

    private static ObjectNode admit(ObjectNode asked, Step step) {
        HumanRequest request;
        try {
            request =
                    HumanRequest.parse(asked, step.install().policy().contract().catalog());
        } catch (MalformedJsonException e) {
            throw Faults.policy("its request is malformed: " + e.getMessage());
        }
        step.progress()
                .transcript()
                .refusal(request, step.action(), step.grant().held())
                .ifPresent(reason -> {
                    throw Faults.policy("its request is not allowed: " + reason);
                });

        return asked;
    }

    private ProblemException problemOf(Ending ending, Step step) {
        if (ending instanceof Ending.Failure failure) {
            return new ProblemException(502, "action-failed", "The Action failed; see failure and calls.")
                    .with("failure", failure.failure());
        }
        String id = ((Ending.Rejection) ending).storedInput();
        // Only the generation that the attempt held, so that a value set meanwhile survives.
        storedInputs.remove(
                step.install(),
                id,
                Optional.ofNullable(step.progress().generations().get(id)));
        return new ProblemException(
                409,
                "stored-input-rejected",
                "The provider rejected " + id + ", so it was removed. Try again to be asked for a new one.");
    }
}
