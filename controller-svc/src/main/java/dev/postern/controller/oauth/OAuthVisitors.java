package dev.postern.controller.oauth;

import dev.postern.service.access.Caller;
import dev.postern.service.access.SessionAuthenticator;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.List;
import java.util.Optional;

/** The routes that a client uses before it has a token. */
@Singleton
final class OAuthVisitors implements SessionAuthenticator {
    @Override
    public boolean leadsTo(String path) {
        return path.startsWith("/oauth/") || path.startsWith("/.well-known/");
    }

    @Override
    public Uni<Caller> identify(List<String> callers, ContainerRequestContext request) {
        return Uni.createFrom().item(new Caller(Caller.VISITOR, Caller.VISITOR, Optional.empty()));
    }
}
