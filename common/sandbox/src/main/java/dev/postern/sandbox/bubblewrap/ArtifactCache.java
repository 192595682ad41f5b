package dev.postern.sandbox.bubblewrap;

import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Unpacked artifacts, one copy for each Team and digest. The least recently used go first when there are too many, but
 * never while they are leased.
 */
final class ArtifactCache {
    private record Key(Optional<TeamId> team, Digest digest) {}

    /** An archive is in memory several times over until it is unpacked. */
    private final Semaphore fetches = new Semaphore(2, true);

    private final Path directory;
    private final Optional<ChangeWatcher> watcher;
    private final int maxArtifacts;
    private final long maxBytes;
    private final Consumer<UnpackedArtifact> onDelete;
    private final Map<Key, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    /** {@code onDelete} hears of each copy just before it goes. Without a {@code watcher}, each lease looks at every file. */
    ArtifactCache(
            Path directory,
            Optional<ChangeWatcher> watcher,
            int maxArtifacts,
            long maxBytes,
            Consumer<UnpackedArtifact> onDelete) {
        this.watcher = watcher;
        this.onDelete = onDelete;
        this.directory = directory;
        this.maxArtifacts = maxArtifacts;
        this.maxBytes = maxBytes;
    }

    /** A copy that was changed on disk is dropped, and a new one is made from the verified archive. */
    Lease lease(WorkloadSpec spec) throws IOException {
        Lease lease = leaseUnchecked(spec);
        if (lease.artifact.isIntact()) {
            return lease;
        }
        synchronized (this) {
            slots.remove(lease.slot.key, lease.slot);
        }
        lease.close();
        return leaseUnchecked(spec);
    }

    /** A copy that is leased leaves the cache now, and the disk when its last lease ends. */
    void retainOnly(Set<TeamId> teams) {
        List<Slot> others;
        synchronized (this) {
            others = slots.values().stream()
                    .filter(slot -> !slot.key.team().map(teams::contains).orElse(true))
                    .toList();
            for (Slot slot : others) {
                slots.remove(slot.key);
                slot.leases++;
            }
        }
        others.forEach(this::release);
    }

    private Lease leaseUnchecked(WorkloadSpec spec) throws IOException {
        Slot slot;
        synchronized (this) {
            slot = slots.computeIfAbsent(new Key(spec.team(), spec.digest()), Slot::new);
            slot.leases++;
        }
        try {
            return new Lease(slot, slot.load(spec));
        } catch (IOException | RuntimeException e) {
            release(slot);
            throw e;
        }
    }

    private void release(Slot slot) {
        List<Slot> unwanted = new ArrayList<>();
        synchronized (this) {
            slot.leases--;
            boolean worthKeeping = slot.key.team().isPresent() && slot.artifact != null && slots.containsValue(slot);
            if (slot.leases == 0 && !worthKeeping) {
                slots.remove(slot.key, slot);
                unwanted.add(slot);
            }
            long bytes = slots.values().stream().mapToLong(Slot::bytes).sum();
            for (var oldest = slots.values().iterator();
                    oldest.hasNext() && (bytes > maxBytes || slots.size() > maxArtifacts); ) {
                Slot candidate = oldest.next();
                if (candidate.leases == 0) {
                    oldest.remove();
                    bytes -= candidate.bytes();
                    unwanted.add(candidate);
                }
            }
        }
        unwanted.forEach(Slot::delete);
    }

    /** Keeps an artifact on disk until it is closed. Closing twice is harmless. */
    final class Lease implements AutoCloseable {
        private final Slot slot;
        private final UnpackedArtifact artifact;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Lease(Slot slot, UnpackedArtifact artifact) {
            this.slot = slot;
            this.artifact = artifact;
        }

        UnpackedArtifact artifact() {
            return artifact;
        }

        /** Another lease on the same copy, which may outlive this one. */
        Lease share() {
            synchronized (ArtifactCache.this) {
                if (closed.get()) {
                    throw new IllegalStateException("the workload is closed");
                }
                slot.leases++;
            }
            return new Lease(slot, artifact);
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                release(slot);
            }
        }
    }

    private final class Slot {
        private final Key key;
        /** Guarded by the cache. */
        private int leases;

        private volatile @Nullable UnpackedArtifact artifact;

        Slot(Key key) {
            this.key = key;
        }

        /** Locks this slot alone: callers of one artifact share a fetch, and those of one at hand never wait. */
        synchronized UnpackedArtifact load(WorkloadSpec spec) throws IOException {
            if (artifact == null) {
                fetches.acquireUninterruptibly();
                try {
                    artifact = UnpackedArtifact.unpack(
                            spec.archive().get(),
                            spec.digest(),
                            directory,
                            directories -> watcher.flatMap(
                                    present -> key.team().flatMap(team -> present.watch(team, directories))));
                } finally {
                    fetches.release();
                }
            }
            return artifact;
        }

        long bytes() {
            return artifact == null ? 0 : artifact.bytes();
        }

        void delete() {
            if (artifact != null) {
                onDelete.accept(artifact);
                artifact.delete();
            }
        }
    }
}
