package dev.postern.service.access;

import static java.util.Objects.requireNonNull;

import dev.postern.service.body.BodyLimit;
import dev.postern.spec.service.ServiceManifest;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.SimpleResourceInfo;

/** Puts the {@link AuthorizationFilter} in front of every route, and holds the manifest to the operations that exist. */
@Provider
@Singleton
public final class AuthorizationFeature implements DynamicFeature {
    private record Route(Endpoint operation, Optional<BodyLimit> body) {}

    private final Map<String, Route> routes = new ConcurrentHashMap<>();
    // Routes are wired at build time in a native image, before the filter's settings can be read.
    private final Instance<AuthorizationFilter> authorization;

    AuthorizationFeature(Instance<AuthorizationFilter> authorization) {
        this.authorization = authorization;
    }

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Endpoint operation = route.getResourceMethod().getAnnotation(Endpoint.class);
        if (operation == null) {
            throw new IllegalStateException(route.getResourceMethod() + " is a route without @Endpoint");
        }
        Optional<BodyLimit> body = Stream.of(route.getResourceMethod().getParameters())
                .flatMap(parameter -> BodyLimit.of(parameter.getType(), parameter.getAnnotations()).stream())
                .findFirst();
        Route known = new Route(operation, body);
        if (!known.equals(routes.computeIfAbsent(
                key(route.getResourceClass(), route.getResourceMethod().getName()), key -> known))) {
            throw new IllegalStateException(route.getResourceMethod() + " shares its name with another route");
        }
        context.register(new Filter(operation, authorization));
    }

    @ServerRequestFilter(nonBlocking = true, priority = Priorities.AUTHENTICATION)
    Uni<Void> admit(ContainerRequestContext request, SimpleResourceInfo resource, RoutingContext http) {
        Route route = requireNonNull(routes.get(key(resource.getResourceClass(), resource.getMethodName())));
        return authorization.get().admit(route.operation(), route.body(), request, http);
    }

    private static String key(Class<?> resource, String method) {
        return resource.getName() + "#" + method;
    }

    void onStart(@Observes StartupEvent event, ServiceManifest manifest) {
        authorization.get();
        List<String> unknown = manifest.operations().stream()
                .filter(name -> routes.values().stream()
                        .noneMatch(route -> route.operation().name().equals(name)))
                .toList();
        if (!unknown.isEmpty()) {
            throw new ConfigurationException(ServiceManifest.FILE
                    + ": capabilities.operations lists what this Service does not implement: " + unknown);
        }
    }

    private record Filter(Endpoint operation, Instance<AuthorizationFilter> authorization)
            implements ContainerRequestFilter, ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            authorization.get().begin(operation);
        }

        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            authorization.get().leave(operation, response.getStatus());
        }
    }
}
