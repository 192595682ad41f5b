package dev.postern.sandbox.wiring;

import dev.postern.sandbox.Sandbox;
import dev.postern.service.discovery.HealthCondition;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;

/** A service whose sandbox has stopped working is not ready. Health needs no bearer, so a verdict is kept a while. */
@Singleton
final class SandboxHealth implements HealthCondition {
    private static final Logger LOG = Logger.getLogger(SandboxHealth.class);
    private static final Duration KEPT = Duration.ofSeconds(10);

    private final Sandbox sandbox;

    // A sandbox is probed before anything can be given it.
    private CompletableFuture<Void> verdict = CompletableFuture.completedFuture(null);
    private long checkedAt = System.nanoTime();

    SandboxHealth(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    @Override
    public synchronized Uni<?> check() {
        if (verdict.isDone() && System.nanoTime() - checkedAt > KEPT.toNanos()) {
            checkedAt = System.nanoTime();
            verdict = CompletableFuture.runAsync(sandbox::check, Infrastructure.getDefaultWorkerPool())
                    .whenComplete((works, failure) -> {
                        if (failure != null) {
                            LOG.errorf("The sandbox does not work: %s", failure.getMessage());
                        }
                    });
        }
        // A copy, because a caller that gives up cancels what it was given.
        return Uni.createFrom().completionStage(verdict.copy());
    }

    @Override
    public String verdict() {
        return "the sandbox is unavailable";
    }
}
