package dev.postern.service.peer;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;

/** Reviewed policies from contract-svc. A digest names immutable content, so each is fetched once, however many wait for it, and kept. */
@Singleton
public final class PolicyClient {
    private static final int CACHED_POLICIES = 512;

    private final Peer contracts;
    private final AsyncCache<String, Admitted> cache =
            Caffeine.newBuilder().maximumSize(CACHED_POLICIES).buildAsync();

    PolicyClient(Peers peers) {
        this.contracts = peers.named("contract");
    }

    public Uni<Policy> policy(TeamId team, Digest digest) {
        return admitted(team, digest).map(Admitted::policy);
    }

    public void forget(TeamId team, Digest digest) {
        cache.synchronous().invalidate(path(team, digest));
    }

    private static String path(TeamId team, Digest digest) {
        return "/v1/teams/" + team + "/artifacts/" + digest + "/policy";
    }

    public Uni<Admitted> admitted(TeamId team, Digest digest) {
        String path = path(team, digest);
        CompletableFuture<Admitted> mine = new CompletableFuture<>();
        CompletableFuture<Admitted> shared = cache.asMap().putIfAbsent(path, mine);
        if (shared == null) {
            shared = mine;
            contracts
                    .get(path)
                    // Admission compiles every schema, which is too slow for an event loop.
                    .emitOn(Infrastructure.getDefaultWorkerPool())
                    .map(json -> Admitted.fromJson(digest, json))
                    // Removed before it fails, since Caffeine would log each failure with a stack trace.
                    .onFailure()
                    .invoke(() -> cache.asMap().remove(path, mine))
                    .subscribe()
                    .with(mine::complete, mine::completeExceptionally);
        }
        // A copy, so that one caller's cancellation does not reach the others.
        return Uni.createFrom().completionStage(shared::copy);
    }
}
