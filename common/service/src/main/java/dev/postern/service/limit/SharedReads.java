package dev.postern.service.limit;

import static java.util.Objects.requireNonNull;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Lets callers who want the same thing at once share a read. Nobody joins a read that has begun: they wait for the
 * next, so each answer is newer than its question, as if it had been read alone. Nothing is kept.
 */
public final class SharedReads<K, V> {
    private record Batch<V>(Uni<V> read, List<UniEmitter<? super V>> callers) {}

    /** A key is present while it is being read, with the batch that waits for that read to end. */
    private final Map<K, Optional<Batch<V>>> reading = new HashMap<>();

    public Uni<V> read(K key, Supplier<Uni<V>> source) {
        return Uni.createFrom().emitter(caller -> {
            synchronized (this) {
                Optional<Batch<V>> waiting = reading.putIfAbsent(key, Optional.empty());
                if (waiting != null) {
                    Batch<V> next = waiting.orElseGet(() -> new Batch<>(source.get(), new ArrayList<>()));
                    next.callers().add(caller);
                    reading.put(key, Optional.of(next));
                    return;
                }
            }
            run(key, new Batch<>(Uni.createFrom().deferred(source::get), List.of(caller)));
        });
    }

    private void run(K key, Batch<V> batch) {
        batch.read()
                .onTermination()
                .invoke(() -> advance(key))
                .subscribe()
                .with(
                        value -> batch.callers().forEach(caller -> caller.complete(value)),
                        failure -> batch.callers().forEach(caller -> caller.fail(failure)));
    }

    private void advance(K key) {
        Optional<Batch<V>> next;
        synchronized (this) {
            next = requireNonNull(reading.remove(key));
            next.ifPresent(batch -> reading.put(key, Optional.empty()));
        }
        next.ifPresent(batch -> run(key, batch));
    }
}
