package dev.postern.outbound;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Vert.x's own caching, non-blocking resolver. Its public API gives one answer, and the check needs them all. */
@Singleton
final class DnsResolver implements Resolver {
    private final VertxInternal vertx;

    DnsResolver(Vertx vertx) {
        this.vertx = (VertxInternal) vertx;
    }

    @Override
    public Future<List<InetAddress>> resolve(String host) {
        return Future.<List<InetSocketAddress>>future(
                        answers -> vertx.addressResolver().resolveHostnameAll(host, answers))
                .map(answers ->
                        answers.stream().map(InetSocketAddress::getAddress).toList());
    }
}
