package dev.postern.credential.oauth;

import dev.postern.database.keys.Keys;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Ends grants. A grant stops being used first, whatever its provider then says. */
@Singleton
public final class Disconnector {
    private static final String ANY = "%";

    private final GrantStore store;
    private final Flows flows;
    private final Adapters adapters;
    private final TokenEndpoint endpoint;
    private final Keys keys;
    private final Audit audit;
    private final Exchange exchange;

    Disconnector(
            GrantStore store,
            Flows flows,
            Adapters adapters,
            TokenEndpoint endpoint,
            Keys keys,
            Audit audit,
            Exchange exchange) {
        this.store = store;
        this.flows = flows;
        this.adapters = adapters;
        this.endpoint = endpoint;
        this.keys = keys;
        this.audit = audit;
        this.exchange = exchange;
    }

    /** Deletes the grant once its provider has revoked it. If that fails, it stays, unusable, for another try. Returns false if the adapter has no way to revoke it. */
    boolean disconnect(GrantKey key) {
        Optional<GrantRow> stopped = store.change(key, row -> {
            row.keep(keys, row.tokens(keys), false);
            return true;
        });
        Optional<Adapter> adapter = stopped.map(row -> adapters.require(row.adapter));
        adapter.ifPresent(provider -> endpoint.revoke(provider, stopped.get().tokens(keys)));
        store.deleteUnusable(key);
        return adapter.map(provider -> provider.revocationUrl().isPresent()).orElse(true);
    }

    /** How many grants were deleted, and the ids of those that are not known to be revoked. */
    record Removal(int count, List<String> unrevoked) {}

    /** Deletes all of a Team's grants. */
    public void forget(TeamId team) {
        forget(team, ANY, ANY);
    }

    /** Deletes all of an owner's grants. */
    Removal forget(TeamId team, String kind, String owner) {
        flows.cancel(team, kind, owner);
        return forget(store.all(team, kind, owner));
    }

    /**
     * Deletes grants whether or not their providers can be reached, so that a dead one cannot keep an Assistant or a Team
     * from being removed. Each is asked once, and a revocation that it did not confirm is audited.
     */
    Removal forget(List<GrantRow> grants) {
        Map<GrantKey, CompletableFuture<Boolean>> revocations = new HashMap<>();
        for (GrantRow grant : grants) {
            Optional<GrantRow> latest = store.take(grant.key);
            revocations.put(
                    grant.key,
                    CompletableFuture.supplyAsync(
                                    () -> latest.map(this::discard).orElse(true), Infrastructure.getDefaultWorkerPool())
                            .exceptionally(failure -> false)
                            .completeOnTimeout(false, TokenEndpoint.LIMIT.toSeconds(), TimeUnit.SECONDS));
        }
        List<String> unrevoked = new ArrayList<>();
        revocations.forEach((key, revoked) -> {
            if (!revoked.join()) {
                unrevoked.add(key.id());
                audit.recordOutcome(exchange.event("grant.remove", AuditEvent.Result.ERROR, "deleted, but not revoked")
                        .with("grant", key.toString()));
            }
        });
        return new Removal(grants.size(), unrevoked);
    }

    private boolean discard(GrantRow row) {
        return endpoint.discard(adapters.require(row.adapter), row.tokens(keys));
    }
}
