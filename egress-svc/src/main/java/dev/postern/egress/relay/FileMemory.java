package dev.postern.egress.relay;

import dev.postern.outbound.ReplyRoom;
import dev.postern.service.access.Caller;
import dev.postern.service.access.RequestPools;
import dev.postern.service.limit.FairPool;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.value.TeamId;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Bounds the memory that files take on their way through, in both directions. */
@Singleton
final class FileMemory {
    private static final long REQUEST_BYTES = 208L << 20;

    private final FairPool<TeamId> replies = new FairPool<>(2, 1);

    /** A request's Team is not known until its body has been read, so the controller gives each Team its share of these. */
    @Produces
    @Singleton
    static RequestPools requests() {
        return new RequestPools(
                Set.of(Caller.CONTROLLER),
                new FairPool<>(Integer.MAX_VALUE, Integer.MAX_VALUE),
                new FairPool<>(REQUEST_BYTES, REQUEST_BYTES),
                new FairPool<>(Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    /** The room for one call's reply. It takes memory only if the reply turns out to be large. */
    final class Room implements ReplyRoom {
        private final TeamId team;
        private @Nullable CompletableFuture<FairPool.Permit> permit;

        Room(TeamId team) {
            this.team = team;
        }

        @Override
        public int limit() {
            return ProviderResponse.MAX_FILE;
        }

        @Override
        public Future<?> enlarge() {
            if (permit == null) {
                permit = replies.acquire(team, 1);
            }
            return Future.fromCompletionStage(permit, Vertx.currentContext());
        }

        void release() {
            if (permit != null && !permit.cancel(false)) {
                permit.join().close();
            }
        }
    }
}
