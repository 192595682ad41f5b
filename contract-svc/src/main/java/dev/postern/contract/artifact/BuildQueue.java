package dev.postern.contract.artifact;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.postern.builder.ArtifactBuilder;
import dev.postern.builder.Built;
import dev.postern.builder.dependency.DependenciesUnavailableException;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jboss.logging.Logger;

/**
 * Runs a few builds at a time and turns the excess away, so that uploads cannot take the threads that serve policies. One
 * Team may have half of the turns and half of the places.
 */
@Singleton
@Startup
final class BuildQueue {
    private static final Logger LOG = Logger.getLogger(BuildQueue.class);

    private final Builders builders;
    private final ArtifactStore store;
    private final FairPool<TeamId> places;
    private final FairPool<TeamId> turns;
    private final Duration patience;

    BuildQueue(Builders builders, ArtifactStore store, BuildConfig config) {
        if (config.concurrent() < 1 || config.waiting() < 0) {
            throw new ConfigurationException(
                    "postern.builds.concurrent must be at least 1, and postern.builds.waiting at least 0");
        }
        if (config.unusedRetention().toMinutes() < 1) {
            throw new ConfigurationException(
                    "postern.builds.unused-retention must be at least 1m, to leave time for a review");
        }
        this.builders = builders;
        this.store = store;
        int all = config.concurrent() + config.waiting();
        this.places = new FairPool<>(all, (all + 1) / 2);
        this.turns = new FairPool<>(config.concurrent(), (config.concurrent() + 1) / 2);
        this.patience = config.patience();
    }

    /** Stores the result within its turn, so that no more archives are in memory than there are turns. */
    @SuppressWarnings("try") // The permits are only held.
    Built build(TeamId team, Function<ArtifactBuilder, Built> job) {
        try (FairPool.Permit place = places.tryAcquire(team).orElseThrow(BuildQueue::busy);
                FairPool.Permit turn = awaitTurn(team)) {
            Built built = job.apply(builders.of(team));
            store.save(team, built.artifact());
            return built;
        } catch (DependenciesUnavailableException e) {
            LOG.error(e.getMessage());
            throw new ProblemException(
                    503,
                    "dependencies-unavailable",
                    "uv or the package index failed; contract-svc's log has the remedy.");
        } catch (SandboxUnavailableException e) {
            LOG.error(e.getMessage());
            throw new ProblemException(
                    503, "sandbox-unavailable", "The build sandbox failed; contract-svc's log has the remedy.");
        }
    }

    private FairPool.Permit awaitTurn(TeamId team) {
        try {
            return turns.acquire(team, 1)
                    .orTimeout(patience.toMillis(), MILLISECONDS)
                    .join();
        } catch (CompletionException timedOut) {
            throw busy();
        }
    }

    private static ProblemException busy() {
        return new ProblemException(503, "builder-busy", "Too many Assistants are being built; try again shortly.");
    }
}
