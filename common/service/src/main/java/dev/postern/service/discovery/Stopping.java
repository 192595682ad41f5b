package dev.postern.service.discovery;

import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Turns health off as soon as the Service is told to stop, so that a load balancer sends it nothing more. */
@Singleton
public final class Stopping implements HealthCondition {
    private volatile boolean stopping;

    void onStop(@Observes ShutdownDelayInitiatedEvent event) {
        stopping = true;
    }

    @Override
    public Uni<?> check() {
        return stopping
                ? Uni.createFrom().failure(new IllegalStateException(verdict()))
                : Uni.createFrom().voidItem();
    }

    @Override
    public String verdict() {
        return "the service is stopping";
    }

    public boolean isStopping() {
        return stopping;
    }
}
