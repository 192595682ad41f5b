package dev.postern.outbound;

import io.vertx.core.Future;
import java.net.InetAddress;
import java.util.List;

/** Looks up every address of a host. */
interface Resolver {
    Future<List<InetAddress>> resolve(String host);
}
