package dev.postern.outbound;

import io.vertx.core.Future;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.net.SocketAddress;

/** Opens, or reuses, a TLS connection. */
interface Connector {
    /**
     * A request of which nothing is written yet, to a server at {@code address} that proved to be {@code host}.
     *
     * @param owner calls with different owners never share a connection
     */
    Future<HttpClientRequest> connect(String owner, String host, SocketAddress address);
}
