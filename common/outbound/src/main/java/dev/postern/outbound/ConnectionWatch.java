package dev.postern.outbound;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.Optional;

/** Knows what Vert.x does not tell of a connection: whether it has been used, and whether a reply has begun to arrive. */
final class ConnectionWatch extends ChannelInboundHandlerAdapter {
    private volatile int requests;
    private volatile boolean heard;

    static void install(HttpConnection connection) {
        pipeline(connection)
                .addBefore("codec", "watch", new ConnectionWatch())
                .addAfter("codec", "interim", new InterimReplies());
    }

    /** Empty once the connection has closed. */
    static Optional<ConnectionWatch> of(HttpConnection connection) {
        return Optional.ofNullable(pipeline(connection).get(ConnectionWatch.class));
    }

    boolean isUnused() {
        return requests == 0;
    }

    /** Only the one call that holds the connection calls this. */
    void sending() {
        requests = Math.min(requests + 1, 2);
        heard = false;
    }

    /** Whether an earlier request had the connection, and no byte has come since the present one was sent. */
    boolean isReusedAndSilent() {
        return requests > 1 && !heard;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        heard = true;
        context.fireChannelRead(bytes);
    }

    private static ChannelPipeline pipeline(HttpConnection connection) {
        return ((ConnectionBase) connection).channel().pipeline();
    }

    /** Drops every 1xx reply but 101. Vert.x knows only 100 and 103, and would take another for the final reply. */
    private static final class InterimReplies extends ChannelInboundHandlerAdapter {
        private boolean dropping;

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof HttpResponse head) {
                int status = head.status().code();
                dropping = head.decoderResult().isSuccess() && status / 100 == 1 && status != 101;
            }
            if (dropping) {
                dropping = !(message instanceof LastHttpContent);
                ReferenceCountUtil.release(message);
            } else {
                context.fireChannelRead(message);
            }
        }
    }
}
