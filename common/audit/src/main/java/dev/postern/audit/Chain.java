package dev.postern.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import io.opentelemetry.api.trace.TraceId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * A Service's audit chain, which its replicas share. Records are hashed and signed in batches, away from the requests
 * that they tell of. A batch whose commit is not confirmed is appended again, so a record can appear twice.
 */
@Singleton
public final class Chain {
    private static final int BATCH = 500;
    private static final int PAGE = 1_000;
    private static final long EXPIRED_AT_ONCE = 100_000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ReentrantLock appending = new ReentrantLock(true);
    private final ChainTables tables;
    private final Backlog backlog;
    private final String service;

    Chain(ChainTables tables, Backlog backlog, ServiceManifest manifest) {
        this.tables = tables;
        this.backlog = backlog;
        this.service = manifest.id();
    }

    /** Returns once every record that this replica has made so far is in the chain, or throws. */
    public void flush() {
        try {
            if (!appending.tryLock(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                throw Audit.unavailable();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Audit.unavailable();
        }
        try {
            int owed = backlog.size();
            boolean more = true;
            while (more) {
                // The head is read first, so that rows which another replica then takes cannot be appended twice.
                Optional<Link> head = tables.head();
                List<Pending> queued = tables.queued(BATCH);
                List<Pending> own = backlog.first(BATCH);
                if (append(head, Stream.concat(queued.stream(), own.stream()).toList(), 0)) {
                    backlog.drop(own.size());
                    owed -= own.size();
                    more = owed > 0 || queued.size() == BATCH;
                }
            }
        } finally {
            appending.unlock();
        }
    }

    /** The links after a place, as {@code {"links": [...]}}. An empty page is the end. */
    public ObjectNode page(Optional<String> after) {
        if (!after.orElse("0").matches("[0-9]{1,18}")) {
            throw ProblemException.badRequest("\"after\" must be the seq of a record.");
        }
        if (after.isEmpty()) {
            flush();
        }
        ArrayNode links = StrictJson.array();
        tables.after(after.map(Long::parseLong).orElse(0L), PAGE).forEach(link -> links.add(link.toJson()));
        return StrictJson.object().set("links", links);
    }

    /** Removes the records from before a time. Only a signed time counts, so that no one can have a record expire early. */
    void expire(Instant cutoff) {
        while (true) {
            Optional<Link> head = tables.head();
            Optional<Link> last = tables.signedBefore(cutoff, EXPIRED_AT_ONCE).filter(this::isSigned);
            if (last.isEmpty()) {
                return;
            }
            ObjectNode notice = own(Link.EXPIRY, Result.OK, "older records have expired")
                    .put("through", last.get().seq())
                    .put("hash", last.get().hash());
            append(head, List.of(Pending.of(notice)), last.get().seq());
        }
    }

    /** A record about the chain itself. */
    ObjectNode own(String operation, Result result, String message) {
        return new AuditEvent(TraceId.getInvalid(), operation, tables.chain(), result, message)
                .with("caller", service)
                .toJson(service);
    }

    private boolean append(Optional<Link> head, List<Pending> batch, long expired) {
        if (batch.isEmpty()) {
            return true;
        }
        List<JsonNode> records = new ArrayList<>();
        if (head.isPresent() && !isSigned(head.get())) {
            // Otherwise the next signature would vouch for whatever was put there.
            records.add(own(Link.BREACH, Result.ERROR, "the last record was not signed"));
        }
        batch.stream()
                .sorted(Comparator.comparing(Pending::at))
                .forEach(pending -> records.add(ChainTables.record(pending.json())));
        List<Link> links = new ArrayList<>();
        long seq = head.map(Link::seq).orElse(0L);
        String hash = head.map(Link::hash).orElse(Link.ORIGIN);
        for (JsonNode record : records) {
            Link link = Link.following(hash, tables.chain(), ++seq, record);
            links.add(links.size() + 1 < records.size() ? link : tables.key().sign(link, Instant.now()));
            hash = link.hash();
        }
        return tables.append(
                links, batch.stream().flatMap(pending -> pending.row().stream()).toList(), expired);
    }

    private boolean isSigned(Link link) {
        return ChainKey.isSigned(link, tables.key().publicKey());
    }
}
