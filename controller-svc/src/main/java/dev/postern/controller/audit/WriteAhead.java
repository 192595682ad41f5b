package dev.postern.controller.audit;

import dev.postern.audit.Chain;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import java.util.Set;

/** Lets no change begin until the chain has the record of who asked for it, so that not even a crash can hide that. */
@jakarta.ws.rs.ext.Provider
@Singleton
public final class WriteAhead implements DynamicFeature {
    /** These need not wait: the journal records an operation, with its caller, in the transaction that begins it. */
    private static final Set<String> JOURNALLED = Set.of("action.invoke", "mcp.serve");

    // Routes are wired at build time in a native image, before there is a database.
    private final Instance<Chain> chain;
    private final Instance<Exchange> exchange;

    WriteAhead(Instance<Chain> chain, Instance<Exchange> exchange) {
        this.exchange = exchange;
        this.chain = chain;
    }

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Endpoint operation = route.getResourceMethod().getAnnotation(Endpoint.class);
        if (operation != null && operation.mutates() && !JOURNALLED.contains(operation.name())) {
            context.register(new AfterAuthorization(chain, exchange), Priorities.USER + 1);
        }
    }

    private record AfterAuthorization(Instance<Chain> chain, Instance<Exchange> exchange)
            implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            // Anyone can be a visitor, so such a route records and flushes once its caller has proved who it is.
            if (!exchange.get().caller().role().equals(Caller.VISITOR)) {
                chain.get().flush();
            }
        }
    }
}
