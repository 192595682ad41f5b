package dev.postern.controller.journal;

import static java.util.Objects.requireNonNull;

import dev.postern.database.Database;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.route.Method;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jboss.logging.Logger;

/** The record of an operation's provider calls, which is what tells an uncertain failure from a harmless one. */
@Singleton
public final class CallLog {
    private static final Logger LOG = Logger.getLogger(CallLog.class);

    private final Database database;

    CallLog(Database database) {
        this.database = database;
    }

    /**
     * Commits that a call is about to leave, and returns what the Captain had decided by then. Throws {@link SupersededException} if the operation has been settled by
     * another replica, which may have reported it as without effect: the call must then not be made.
     */
    public Standing open(Operation operation, CallHead head, Effect effect) {
        operation.awaitCommit();
        flush(operation);
        CallRow call = new CallRow();
        call.key = new CallRow.Key(operation.id(), operation.calls.size() + 1);
        call.method = head.method().map(Method::name).orElse(null);
        call.host = head.host().orElse(null);
        call.writes = effect == Effect.MUTATING;
        call.outcome = CallRow.PENDING;
        call.reason = "no answer has been recorded";
        Object[] standing = database.awaitStatement(session -> session.<Object[]>createNativeQuery("""
                with operation as (select id, team, assistant, principal from operations where id = :id and revision = :revision for share),
                recorded as (insert into calls (operation, ordinal, method, host, writes, outcome, reason)
                    select id, :ordinal, nullif(:method, ''), nullif(:host, ''), :writes, :outcome, :reason from operation)
                select (select hash from tokens where id = o.principal) as token, i.digest, i.narrowing, t.confirm_mutating,
                    (select cast(json_object_agg(credential, hits) as text) from credential_hits h
                        where h.team = o.team and h.assistant = o.assistant) as hits
                from operation o join teams t on t.id = o.team
                left join lateral (select digest, narrowing from installs
                    where team = o.team and assistant = o.assistant order by id desc limit 1) i on true""")
                .setParameter("id", operation.id())
                .setParameter("revision", operation.row.revision)
                .setParameter("ordinal", call.key.ordinal())
                .setParameter("method", Objects.toString(call.method, ""))
                .setParameter("host", Objects.toString(call.host, ""))
                .setParameter("writes", call.writes)
                .setParameter("outcome", call.outcome)
                .setParameter("reason", call.reason)
                .getSingleResultOrNull());
        if (standing == null) {
            throw new SupersededException();
        }
        operation.calls.add(call);
        return Standing.fromColumns(standing);
    }

    /** Commits how the call last opened ended, while the Action goes on. Until then it counts as one that may have left. */
    public void close(Operation operation, CallReport report, Duration taken) {
        CallRow call = operation.calls.get(operation.calls.size() - 1);
        call.outcome = report.outcome().wireName();
        call.status = report.status().isPresent() ? report.status().getAsInt() : null;
        call.reason = report.reason();
        call.durationMs = (int) taken.toMillis();
        operation.unrecorded.put(call, database.beginStatement(session -> session.update(call)));
    }

    /**
     * Waits for the ends of calls to be committed, and writes again any that failed. It never throws: a call whose end is
     * missing counts as one that may have left, which is no reason to lose the operation's result.
     */
    public void flush(Operation operation) {
        for (CallRow call : List.copyOf(operation.unrecorded.keySet())) {
            Runnable again = () -> database.awaitStatement(session -> session.update(call));
            if (succeeds(requireNonNull(operation.unrecorded.put(call, again))) || succeeds(again)) {
                operation.unrecorded.remove(call);
            }
        }
    }

    private static boolean succeeds(Runnable commit) {
        try {
            commit.run();
            return true;
        } catch (RuntimeException e) {
            LOG.warnf("Could not record how a provider call ended: %s", e);
            return false;
        }
    }
}
