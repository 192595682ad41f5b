package dev.postern.outbound;

import static java.util.Objects.requireNonNull;

import io.vertx.core.http.HttpClient;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One HTTP client for each owner. Closing a client closes its connections, so only a client with no call in progress
 * is ever closed: when it has been idle too long, or when too many others are idle and it was used least recently.
 */
final class ClientCache {
    static final int MAX_IDLE = 256;

    private record Busy(HttpClient client, int calls) {}

    private record Idle(HttpClient client, Instant since) {}

    private final Supplier<HttpClient> factory;
    private final Duration idleLimit;
    private final InstantSource clock;
    private final Map<String, Busy> busy = new HashMap<>();

    /** Longest idle first. */
    private final Map<String, Idle> idle = new LinkedHashMap<>();

    ClientCache(Supplier<HttpClient> factory, Duration idleLimit, InstantSource clock) {
        this.factory = factory;
        this.idleLimit = idleLimit;
        this.clock = clock;
    }

    /** The owner's client, which stays open until {@link #release} has been called as often as this. */
    synchronized HttpClient acquire(String owner) {
        Busy held = busy.get(owner);
        if (held == null) {
            Idle kept = idle.remove(owner);
            held = new Busy(kept == null ? factory.get() : kept.client(), 0);
        }
        busy.put(owner, new Busy(held.client(), held.calls() + 1));
        return held.client();
    }

    synchronized void release(String owner) {
        Busy held = requireNonNull(busy.remove(owner), "released more often than acquired");
        if (held.calls() > 1) {
            busy.put(owner, new Busy(held.client(), held.calls() - 1));
        } else {
            idle.put(owner, new Idle(held.client(), clock.instant()));
            evict();
        }
    }

    synchronized void evict() {
        Instant oldestKept = clock.instant().minus(idleLimit);
        Iterator<Idle> entries = idle.values().iterator();
        while (entries.hasNext()) {
            Idle entry = entries.next();
            if (idle.size() <= MAX_IDLE && entry.since().isAfter(oldestKept)) {
                return;
            }
            entries.remove();
            entry.client().close();
        }
    }
}
