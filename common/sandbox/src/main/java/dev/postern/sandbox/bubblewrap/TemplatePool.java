package dev.postern.sandbox.bubblewrap;

import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.TemplateLimits;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The warm path: at most one template for each unpacked artifact, and so for each Team and digest. */
final class TemplatePool implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(TemplatePool.class.getName());
    /** A template used this lately keeps its place, since starting one for every call is worse than having none. */
    private static final Duration PROTECTED = Duration.ofSeconds(30);

    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    /** Says how to start an artifact's template. */
    interface Launch {
        ProcessBuilder commandLine() throws IOException;
    }

    private final TemplateLimits limits;
    private final ProcessSupervisor supervisor;
    private final Spares spares;
    private final Map<UnpackedArtifact, Slot> slots = new LinkedHashMap<>(16, 0.75f, true);

    TemplatePool(TemplateLimits limits, ProcessSupervisor supervisor) {
        this.limits = limits;
        this.supervisor = supervisor;
        this.spares = new Spares(limits.ahead());
        supervisor.everyQuarterSecond(this::sweep);
    }

    /** Empty if this attempt must start cold: there is no room for a template, or it does not work here. */
    Optional<BubblewrapProcess> start(TeamId team, UnpackedArtifact artifact, Launch launch, String action) {
        return enter(artifact).flatMap(slot -> {
            boolean started = false;
            try {
                Template template = slot.template(launch);
                BubblewrapProcess child = template.await(spares.takeOrFork(template, action));
                child.whenEnded(() -> {
                    leave(slot);
                    spares.add(team, template, action);
                });
                started = true;
                return Optional.of(child);
            } catch (IOException | SandboxUnavailableException e) {
                slot.failed(e);
                return Optional.empty();
            } finally {
                if (!started) {
                    leave(slot);
                }
            }
        });
    }

    /** Ends the template of an artifact that no attempt is using. */
    void retire(UnpackedArtifact artifact) {
        Slot slot;
        synchronized (this) {
            slot = slots.remove(artifact);
        }
        Optional.ofNullable(slot).ifPresent(Slot::close);
    }

    @Override
    public void close() {
        evict(slot -> true, Integer.MAX_VALUE).forEach(Slot::close);
        spares.sweep();
    }

    private void sweep() {
        spares.sweep();
        evict(slot -> slot.isIdleFor(limits.idle()), Integer.MAX_VALUE).forEach(Slot::close);
    }

    private Optional<Slot> enter(UnpackedArtifact artifact) {
        List<Slot> displaced = List.of();
        Slot slot;
        synchronized (this) {
            if (!slots.containsKey(artifact) && slots.size() >= limits.count()) {
                displaced = evict(other -> other.isIdleFor(PROTECTED), 1);
                if (displaced.isEmpty()) {
                    return Optional.empty();
                }
            }
            slot = slots.computeIfAbsent(artifact, key -> new Slot());
            if (System.nanoTime() - slot.coldUntil < 0) {
                return Optional.empty();
            }
            slot.attempts++;
        }
        displaced.forEach(Slot::close);
        return Optional.of(slot);
    }

    private synchronized void leave(Slot slot) {
        slot.attempts--;
        slot.usedAt = System.nanoTime();
    }

    /** Takes out the least recently used that match, for the caller to close outside the lock. */
    private synchronized List<Slot> evict(Predicate<Slot> unwanted, int most) {
        List<Slot> evicted =
                slots.values().stream().filter(unwanted).limit(most).toList();
        slots.values().removeAll(evicted);
        return evicted;
    }

    private final class Slot {
        /** This and the next are guarded by the pool. */
        private int attempts;

        private long usedAt = System.nanoTime();
        private volatile long coldUntil = usedAt;
        private volatile @Nullable Template template;

        /** Locks this slot alone, so that one template's start delays no other's attempts. */
        synchronized Template template(Launch launch) throws IOException {
            Template current = template;
            if (current == null || !current.isAlive()) {
                current = new Template(supervisor, launch.commandLine());
                template = current;
            }
            return current;
        }

        void failed(Exception cause) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    () -> "An attempt starts cold, since its template failed: " + cause.getMessage());
            Template current = template;
            if (current == null || !current.isProven()) {
                coldUntil = System.nanoTime() + RETRY_AFTER.toNanos();
                close();
            }
        }

        boolean isIdleFor(Duration time) {
            return attempts == 0 && System.nanoTime() - usedAt > time.toNanos();
        }

        void close() {
            Optional.ofNullable(template).ifPresent(Template::close);
        }
    }
}
