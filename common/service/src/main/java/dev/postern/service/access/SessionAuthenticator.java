package dev.postern.service.access;

import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.List;

/** Knows the callers of some routes by other means than a bearer. No bearer opens those routes. */
public interface SessionAuthenticator {
    boolean leadsTo(String path);

    /** Says who is calling a route that takes the roles {@code callers}, or fails with a problem. It must not block. */
    Uni<Caller> identify(List<String> callers, ContainerRequestContext request);
}
