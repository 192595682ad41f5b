package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Entries;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.limit.Limits;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Admission;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Operations as their callers read them. */
@Singleton
public final class Operations {
    /** The longest that a read may wait for an operation to end. */
    public static final int MAX_WAIT_SECONDS = 50;

    private static final Duration POLL = Duration.ofMillis(200);

    private final Entries entries;
    private final Journal journal;
    private final Limits limits;
    private final RequestViews requests;
    private final Tokens tokens;
    private final Admission admission;

    Operations(
            Entries entries,
            Journal journal,
            Limits limits,
            RequestViews requests,
            Tokens tokens,
            Admission admission) {
        this.admission = admission;
        this.tokens = tokens;
        this.entries = entries;
        this.journal = journal;
        this.limits = limits;
        this.requests = requests;
    }

    /** The operation, once it has ended or {@code wait} has passed. */
    @SuppressWarnings("try") // The permit is held only to bound how many callers wait.
    public Entry read(Requester requester, TeamId team, String id, Duration wait) {
        Entry entry = entries.byId(team, id)
                .filter(found -> found.isVisibleTo(requester.caller()))
                .map(this::current)
                .orElseThrow(() -> new ProblemException(404, "operation-not-found", "There is no such operation."));
        if (wait.isZero()) {
            return entry;
        }
        try (FairPool.Permit waiting = limits.enterWait(team, requester.caller())) {
            return awaitLeaving(requester, entry, Set.of(Status.WAITING, Status.EXECUTING), wait);
        }
    }

    /** The operation's record, with what it asks and where that is answered if it is waiting. */
    public ObjectNode describe(Entry entry) {
        ObjectNode json = entry.toJson();
        if (entry.status() == Status.WAITING) {
            ObjectNode request = requests.describe(entry);
            json.set("url", request.path("url"));
            json.set("request", request);
        }
        return json;
    }

    /**
     * Reads the database rather than memory, since any replica may be the one that moves the operation on, or that revokes
     * the requester's token. The token is checked after each read, so it is never given what happened after that.
     */
    Entry awaitLeaving(Requester requester, Entry entry, Set<Status> statuses, Duration patience) {
        long end = System.nanoTime() + patience.toNanos();
        Entry latest = current(entry);
        while (statuses.contains(latest.status()) && end - System.nanoTime() > 0) {
            admission.endTurn();
            LockSupport.parkNanos(POLL.toNanos());
            if (!entries.isUnchanged(latest)) {
                latest = current(
                        entries.byId(entry.team(), entry.id().toString()).orElse(latest));
            }
            tokens.requireValid(requester);
        }
        return latest;
    }

    /** A revoked token's requests leave the Inbox. One that is answered at this very moment is stopped at its first call. */
    void onRevoked(@Observes Tokens.Revoked token) {
        Selection waiting =
                new Selection(token.team(), Optional.of(Status.WAITING), Optional.of(token.id()), Optional.empty());
        for (Entry entry : entries.page(waiting, Optional.empty(), Integer.MAX_VALUE)) {
            try {
                journal.fail(entry, Tokens.revoked(), false);
            } catch (SupersededException answeredMeanwhile) {
                // It is no longer waiting.
            }
        }
    }

    /** Ends an operation whose request or lease has run out, so that it is never shown as open. */
    Entry current(Entry entry) {
        if (entry.dueAt().filter(due -> !due.isAfter(Instant.now())).isEmpty()) {
            return entry;
        }
        return switch (entry.status()) {
            case WAITING ->
                journal.failOverdue(
                        entry,
                        new ProblemException(
                                410,
                                "request-expired",
                                "Nobody answered the request in time. Call the Action again. The operator can allow more time with postern.controller.request-lifetime."));
            case EXECUTING ->
                journal.failOverdue(
                        entry,
                        new ProblemException(
                                503,
                                "controller-stopped",
                                "The controller stopped while it ran the operation. Call again only if the outcome is no_effect."));
            case COMPLETED, NO_EFFECT, UNCERTAIN -> entry;
        };
    }
}
