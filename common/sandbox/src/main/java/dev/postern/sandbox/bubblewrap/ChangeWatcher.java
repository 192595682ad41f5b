package dev.postern.sandbox.bubblewrap;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Learns from the kernel whether anything in some directories was touched, in a time that does not grow with them. */
final class ChangeWatcher implements AutoCloseable {
    /** Watches are limited for each user, and the user's other programs need some too. */
    private static final int MAX_DIRECTORIES = 16_000;

    private static final int MAX_DIRECTORIES_PER_OWNER = 4_000;
    private static final int PATIENCE_SECONDS = 5;

    private final Map<WatchKey, Watch> watched = new HashMap<>();
    private final Map<Object, Integer> byOwner = new HashMap<>();
    private final WatchService events;
    private final RandomAccessFile marker;
    private final WatchKey markerKey;
    private boolean markerUnseen;

    private ChangeWatcher(Path directory) throws IOException {
        events = directory.getFileSystem().newWatchService();
        marker = new RandomAccessFile(
                Files.createDirectory(directory).resolve("marker").toFile(), "rw");
        markerKey = directory.register(events, ENTRY_MODIFY);
    }

    /** Empty if the kernel has no room for another. It creates {@code directory}, and keeps one file there. */
    static Optional<ChangeWatcher> open(Path directory) {
        try {
            return Optional.of(new ChangeWatcher(directory));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Empty if there is no room to watch them all. */
    Optional<Watch> watch(Object owner, List<Path> directories) {
        Watch watch = new Watch(owner, directories.size());
        if (!watch.reserve()) {
            return Optional.empty();
        }
        try {
            for (Path directory : directories) {
                watch.add(directory);
            }
            return Optional.of(watch);
        } catch (IOException | ClosedWatchServiceException e) {
            watch.close();
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try (marker) {
            events.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Events arrive in order, so once a write to the marker has, so has every change made before it. */
    private boolean catchUp() throws IOException, InterruptedException {
        if (!markerKey.isValid() || !awaitMarker()) {
            return false;
        }
        marker.seek(0);
        marker.write(0);
        markerUnseen = true;
        return awaitMarker();
    }

    private boolean awaitMarker() throws InterruptedException {
        while (markerUnseen) {
            WatchKey key = events.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (key == null) {
                return false;
            }
            if (key.equals(markerKey)) {
                // After an overflow, nothing is known about any directory.
                if (key.pollEvents().stream().anyMatch(event -> !event.kind().equals(ENTRY_MODIFY))) {
                    watched.values().forEach(watch -> watch.touched = true);
                }
                key.reset();
                markerUnseen = false;
            } else if (watched.containsKey(key)) {
                watched.get(key).touched = true;
            }
        }
        return true;
    }

    /** One set of directories. Its fields are guarded by the watcher. */
    final class Watch implements AutoCloseable {
        private final List<WatchKey> keys = new ArrayList<>();
        private final Object owner;
        private final int size;
        private boolean touched;

        private Watch(Object owner, int size) {
            this.owner = owner;
            this.size = size;
        }

        /** False also when that cannot be told. */
        boolean isUntouched() {
            synchronized (ChangeWatcher.this) {
                try {
                    return !touched && catchUp() && !touched;
                } catch (IOException | ClosedWatchServiceException e) {
                    return false;
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    return false;
                }
            }
        }

        @Override
        public void close() {
            synchronized (ChangeWatcher.this) {
                touched = true;
                keys.forEach(watched::remove);
                byOwner.computeIfPresent(owner, (same, count) -> count == size ? null : count - size);
            }
            keys.forEach(WatchKey::cancel);
        }

        private boolean reserve() {
            synchronized (ChangeWatcher.this) {
                boolean fits = byOwner.getOrDefault(owner, 0) + size <= MAX_DIRECTORIES_PER_OWNER
                        && byOwner.values().stream().mapToInt(count -> count).sum() + size <= MAX_DIRECTORIES;
                if (fits) {
                    byOwner.merge(owner, size, Integer::sum);
                }
                return fits;
            }
        }

        private void add(Path directory) throws IOException {
            synchronized (ChangeWatcher.this) {
                WatchKey key = directory.register(events, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
                keys.add(key);
                watched.put(key, this);
            }
        }
    }
}
