package dev.postern.sandbox.kubernetes;

import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;

/** Gets an attempt its turn in a Pod: a free one if there is one, and else a new one. Kubernetes picks the node. */
final class Turns implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Turns.class.getName());
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int MAX_PAUSES = 60;

    private final Set<PodProcess> open = ConcurrentHashMap.newKeySet();
    private final Cluster cluster;
    private final PodPool pool;
    private final Chores chores;
    private final PodSettings settings;
    private volatile boolean closed;

    Turns(Cluster cluster, PodPool pool, Chores chores, PodSettings settings) {
        this.cluster = cluster;
        this.pool = pool;
        this.chores = chores;
        this.settings = settings;
    }

    PodProcess take(WorkloadSpec workload) {
        byte[] archive = null;
        boolean relays = false;
        for (int pauses = 0; pauses < MAX_PAUSES; pauses++) {
            if (closed) {
                throw new SandboxUnavailableException("the sandbox is closed");
            }
            Optional<PodProcess> warm = inFreePod(workload);
            if (warm.isPresent()) {
                return warm.get();
            }
            if (archive == null) {
                archive = workload.archive().get();
                // The Pod checks what reaches it. This spares starting one for an archive that is wrong already.
                relays = RootArchive.read(archive, workload.digest()).stream()
                        .anyMatch(entry -> entry.path().equals(Layout.RELAY_SETTINGS));
            }
            Optional<Claim> created = pool.create(workload, relays);
            if (created.isPresent()) {
                return inNewPod(created.get(), workload, archive);
            }
            Waiting.sleep(PAUSE);
        }
        throw new SandboxUnavailableException("namespace " + settings.namespace() + " has had no room for a Pod for "
                + PAUSE.multipliedBy(MAX_PAUSES).toSeconds()
                + " s; raise postern.sandbox.kubernetes.max-pods, and keep the namespace's quota above it");
    }

    @Override
    public void close() {
        closed = true;
        List.copyOf(open).forEach(process -> Chores.tryTo(process::close));
    }

    /** Nothing has run yet, so a Pod that turns out broken costs the caller only time. */
    private Optional<PodProcess> inFreePod(WorkloadSpec workload) {
        Optional<Claim> claim = pool.claimFree(workload);
        try {
            return claim.map(this::connect);
        } catch (SandboxUnavailableException e) {
            claim.ifPresent(Claim::discard);
            LOG.warning("sandbox: " + e.getMessage());
            return Optional.empty();
        }
    }

    private PodProcess inNewPod(Claim claim, WorkloadSpec workload, byte[] archive) {
        try {
            new PodLoader(cluster, chores).load(claim.podName(), archive, workload.digest());
            return connect(claim);
        } catch (RuntimeException e) {
            claim.discard();
            throw e;
        }
    }

    private PodProcess connect(Claim claim) {
        PodConnection link = new PodConnection(cluster, chores, claim.podName());
        PodProcess process =
                new PodProcess(cluster, claim, link, settings.limits().memoryMib());
        open.add(process);
        chores.execute(() -> {
            Chores.tryTo(process::follow);
            open.remove(process);
        });
        process.awaitReady();
        return process;
    }
}
