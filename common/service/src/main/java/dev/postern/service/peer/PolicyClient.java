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
    /** An ordinary policy weighs 1, and a large imported one about as many as it has half mebibytes. */
    private static final int CACHED_WEIGHT = 512;

    private final Peer contracts;
    private final AsyncCache<String, Admitted> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_WEIGHT)
            .<String, Admitted>weigher((path, admitted) -> 1
                    + ((admitted.policy()
                                            .routes()
                                            .map(table -> table.size() * 2_000)
                                            .orElse(0)
                                    + admitted.policy().contract().actions().stream()
                                            .flatMap(action -> action.operation().stream())
                                            .mapToInt(operation ->
                                                    operation.text().length())
                                            .sum())
                            >> 19))
            .buildAsync();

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
