package dev.postern.outbound;

import dev.postern.spec.call.ProviderResponse;
import io.vertx.core.Future;

/** How large a response may be. */
public interface ReplyRoom {
    /** That of a call that no file can come from. */
    ReplyRoom SMALL = new ReplyRoom() {
        @Override
        public int limit() {
            return ProviderResponse.MAX_BODY;
        }

        @Override
        public Future<?> enlarge() {
            return Future.succeededFuture();
        }
    };

    int limit();

    /** Succeeds once there is memory for more than {@link ProviderResponse#MAX_BODY} bytes. It may be called again. */
    Future<?> enlarge();
}
