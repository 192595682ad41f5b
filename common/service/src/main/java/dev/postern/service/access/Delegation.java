package dev.postern.service.access;

import dev.postern.spec.value.Digest;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.Optional;

/** Short-lived tokens that stand for a known bearer on one operation alone. It is called on the event loop, so it must not block. */
public interface Delegation {
    boolean covers(String operation);

    /** The hash of the bearer that this one stands for in that Team. */
    Uni<Optional<Digest>> resolve(String team, Digest tokenHash);

    /** The {@code WWW-Authenticate} value that tells a caller where to get one. */
    String challenge(String team, ContainerRequestContext request);
}
