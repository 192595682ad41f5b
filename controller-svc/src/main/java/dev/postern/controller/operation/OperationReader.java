package dev.postern.controller.operation;

import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Tokens;
import dev.postern.service.Polling;
import dev.postern.service.access.Admission;
import dev.postern.service.access.Caller;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Operations as their callers read them. */
@Singleton
public final class OperationReader {
    /** The longest that a read may wait for an operation to end. */
    public static final int MAX_WAIT_SECONDS = 50;

    private final OperationStore store;
    private final Journal journal;
    private final TeamLimits limits;
    private final RequestViews requests;
    private final Tokens tokens;
    private final Admission admission;

    OperationReader(
            OperationStore store,
            Journal journal,
            TeamLimits limits,
            RequestViews requests,
            Tokens tokens,
            Admission admission) {
        this.admission = admission;
        this.tokens = tokens;
        this.store = store;
        this.journal = journal;
        this.limits = limits;
        this.requests = requests;
    }

    /** The operation, once it has ended or {@code wait} has passed. */
    @SuppressWarnings("try") // The permit is held only to bound how many callers wait.
    public Operation read(Requester requester, TeamId team, String id, Duration wait) {
        Operation operation = store.byId(team, id)
                .filter(found -> found.isVisibleTo(requester.caller()))
                .map(this::current)
                .orElseThrow(() -> new ProblemException(404, "operation-not-found", "There is no such operation."));
        if (wait.isZero()) {
            return operation;
        }
        try (FairPool.Permit waiting = limits.enterWait(team, requester.caller())) {
            return awaitLeaving(requester, operation, Set.of(Status.WAITING, Status.EXECUTING), wait);
        }
    }

    /** The operation's record, with what it asks and where that is answered if it is waiting. */
    public OperationView describe(Operation operation) {
        if (operation.status() != Status.WAITING) {
            return operation.view();
        }
        RequestView request = requests.describe(operation);
        return operation.view().withRequest(request).withUrl(request.url());
    }

    /** The same, with the input and the requests for anyone but an agent. */
    public OperationView describe(Operation operation, Caller reader) {
        OperationView view = describe(operation);
        return reader.role().equals(Caller.BRAIN)
                ? view
                : view.withCalls(operation.sent())
                        .withInput(operation.record().input())
                        .withRequest(view.request().map(brief -> requests.forPerson(operation)));
    }

    /**
     * Reads the database rather than memory, since any replica may be the one that moves the operation on, or that revokes
     * the requester's token. The token is checked after each read, so it is never given what happened after that.
     */
    Operation awaitLeaving(Requester requester, Operation operation, Set<Status> statuses, Duration patience) {
        Operation[] latest = {current(operation)};
        if (statuses.contains(latest[0].status())) {
            admission.endTurn();
            Polling.until(patience, () -> {
                if (!store.isUnchanged(latest[0])) {
                    latest[0] =
                            current(store.byId(operation.team(), operation.id().toString())
                                    .orElse(latest[0]));
                }
                tokens.requireValid(requester);
                return !statuses.contains(latest[0].status());
            });
        }
        return latest[0];
    }

    /** A revoked token's requests leave the Inbox. One that is answered at this very moment is stopped at its first call. */
    void onRevoked(@Observes Tokens.Revoked token) {
        Selection waiting = Selection.of(token.team(), Status.WAITING, Optional.of(token.id()));
        for (Operation operation : store.page(waiting, Optional.empty(), Integer.MAX_VALUE)) {
            try {
                journal.fail(operation, Tokens.revoked(), false);
            } catch (SupersededException answeredMeanwhile) {
                // It is no longer waiting.
            }
        }
    }

    /** Ends an operation whose request or lease has run out, so that it is never shown as open. */
    Operation current(Operation operation) {
        if (operation.dueAt().filter(due -> !due.isAfter(Instant.now())).isEmpty()) {
            return operation;
        }
        return switch (operation.status()) {
            case WAITING ->
                journal.failOverdue(
                        operation,
                        new ProblemException(
                                410,
                                "request-expired",
                                "Nobody answered the request in time. Call the Action again. The Captain can allow more time with `postern team settings --request-lifetime`."));
            case EXECUTING ->
                journal.failOverdue(
                        operation,
                        new ProblemException(
                                503,
                                "controller-stopped",
                                "The controller stopped while it ran the operation. Call again only if the outcome is no_effect."));
            case COMPLETED, NO_EFFECT, UNCERTAIN -> operation;
        };
    }
}
