package dev.postern.controller.journal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.CallView;
import dev.postern.api.Views;
import dev.postern.controller.team.CallerStanding;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.route.Method;
import io.vertx.sqlclient.Row;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** The record of an operation's provider calls, which is what tells an uncertain failure from a harmless one. */
@Singleton
public final class CallLog {
    private static final Logger LOG = Logger.getLogger(CallLog.class);

    private static final int KEPT_BODY_BYTES = 16_384;

    private static final String OPEN = """
            with operation as (select id, team, assistant, principal from operations
                    where id = $1 and revision = $2 for share),
                recorded as (insert into calls (operation, ordinal, method, host, writes, outcome, reason,
                        key_id, nonce, ciphertext)
                    select id, $3, $4, $5, $6, $7, $8, $9, $10, $11 from operation)
            select %s, k.hash, i.digest, i.narrowing,
                (select cast(json_object_agg(credential, hits) as text) from credential_hits h
                    where h.team = o.team and h.assistant = o.assistant) as hits
            from operation o join teams t on t.id = o.team left join tokens k on k.id = o.principal
                left join lateral (select digest, narrowing from installs
                    where team = o.team and assistant = o.assistant order by id desc limit 1) i on true""".formatted(CallerStanding.COLUMNS);
    private static final String CLOSE = """
            update calls set (outcome, status, reason, duration_ms, key_id, nonce, ciphertext) = ($3, $4, $5, $6, $7, $8, $9)
            where operation = $1 and ordinal = $2""";

    private final Database database;
    private final Keys keys;

    CallLog(Database database, Keys keys) {
        this.keys = keys;
        this.database = database;
    }

    /**
     * Commits that a call is about to leave, and returns what the Captain had decided by then. Throws {@link SupersededException} if the operation has been settled by
     * another replica, which may have reported it as without effect: the call must then not be made.
     */
    public Standing open(Operation operation, JsonNode frame, Effect effect) {
        CallHead head = CallHead.of(frame);
        operation.awaitCommit();
        flush(operation);
        CallRow call = new CallRow();
        call.key = new CallRow.Key(operation.id(), operation.calls.size() + 1);
        call.method = head.method().map(Method::name).orElse(null);
        call.host = head.host().orElse(null);
        call.writes = effect == Effect.MUTATING;
        call.outcome = CallRow.PENDING;
        call.reason = "no answer has been recorded";
        call.seal(
                keys,
                details(call.view(), frame, effect, operation.record().input().isPresent()));
        List<Row> standing = Database.await(database.query(
                OPEN,
                call.values(
                        operation.id(),
                        operation.row.revision,
                        call.key.ordinal(),
                        call.method,
                        call.host,
                        call.writes,
                        call.outcome,
                        call.reason)));
        if (standing.isEmpty()) {
            throw new SupersededException();
        }
        operation.calls.add(call);
        return Standing.fromColumns(standing.get(0));
    }

    /** Where inputs are not kept, neither is anything of a request but its path. */
    private static CallView details(CallView call, JsonNode frame, Effect effect, boolean keepsInput) {
        try {
            ProviderRequest request = FetchFrame.parse(frame);
            return call.withUrl(keepsInput ? request.url() : request.url().split("\\?", 2)[0])
                    .withRequest(Optional.of(request)
                            .filter(sent -> keepsInput && effect == Effect.MUTATING)
                            .map(sent -> Views.of(sent, KEPT_BODY_BYTES)));
        } catch (MalformedJsonException certainToBeRefused) {
            return call;
        }
    }

    /** Commits how the call last opened ended, while the Action goes on. Until then it counts as one that may have left. */
    public void close(Operation operation, CallReport report, Optional<String> rule, Duration taken) {
        CallRow call = operation.calls.get(operation.calls.size() - 1);
        call.outcome = report.outcome().wireName();
        call.status = report.status().isPresent() ? report.status().getAsInt() : null;
        call.reason = report.reason();
        call.durationMs = (int) taken.toMillis();
        if (rule.isPresent()) {
            call.seal(keys, call.view(keys).withRule(rule));
        }
        CompletableFuture<?> writing = writeEnd(call);
        operation.unrecorded.put(call, () -> Database.await(writing));
    }

    private CompletableFuture<?> writeEnd(CallRow call) {
        return database.query(
                CLOSE,
                call.values(
                        call.key.operation(),
                        call.key.ordinal(),
                        call.outcome,
                        call.status,
                        call.reason,
                        call.durationMs));
    }

    /**
     * Waits for the ends of calls to be committed, and writes again any that failed. It never throws: a call whose end is
     * missing counts as one that may have left, which is no reason to lose the operation's result.
     */
    public void flush(Operation operation) {
        for (CallRow call : List.copyOf(operation.unrecorded.keySet())) {
            Runnable again = () -> Database.await(writeEnd(call));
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
