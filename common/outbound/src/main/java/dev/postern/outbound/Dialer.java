package dev.postern.outbound;

import dev.postern.spec.text.Grammar;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Singleton;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses where a host is reached. A name is resolved once and the connection goes to the very address that was
 * checked, so a second DNS answer cannot lead a call into the operator's network.
 */
@Singleton
final class Dialer {
    static final int HTTPS_PORT = 443;

    private final Map<String, SocketAddress> hostMap = new HashMap<>();
    private final PublicAddresses publicAddresses = new PublicAddresses();
    private final Resolver resolver;
    private final Connector connector;
    private final boolean proxyResolves;

    Dialer(EgressConfig config, Resolver resolver, Connector connector) {
        config.hostMap().forEach((host, address) -> hostMap.put(host, mapping(host, address)));
        requireMapped("plain-http", config.plainHttp().orElse(List.of()));
        requireMapped("certificate-names", config.certificateNames().keySet());
        if (config.proxyResolves() && config.proxy().isEmpty()) {
            throw new ConfigurationException("postern.egress.proxy-resolves needs postern.egress.proxy");
        }
        this.proxyResolves = config.proxyResolves();
        this.resolver = resolver;
        this.connector = connector;
    }

    /** A mapped host is reached at the operator's address and port, whatever port {@code authority} names. */
    Future<HttpClientRequest> dial(String owner, String authority) {
        HostAndPort named = HostAndPort.parseAuthority(authority, HTTPS_PORT);
        String host = named.host();
        SocketAddress mapped = hostMap.get(host);
        if (mapped != null) {
            return connector.connect(owner, host, mapped);
        }
        if (proxyResolves) {
            return connector.connect(owner, host, SocketAddress.inetSocketAddress(named.port(), host));
        }
        return resolver.resolve(host)
                .otherwise(List.of())
                .compose(answers -> connector.connect(owner, host, choose(answers, named.port())));
    }

    private void requireMapped(String setting, Collection<String> hosts) {
        if (!hostMap.keySet().containsAll(hosts)) {
            throw new ConfigurationException(
                    "postern.egress." + setting + " may name only hosts that are in postern.egress.host-map");
        }
    }

    private SocketAddress choose(List<InetAddress> answers, int port) {
        if (answers.isEmpty()) {
            throw CallEnded.unavailable(
                    "the host's name could not be resolved; for a self-hosted API, the operator can give its address with postern.egress.host-map");
        }
        if (!answers.stream().allMatch(publicAddresses::contains)) {
            throw CallEnded.unavailable("the host resolves to an address that is not public;"
                    + " to allow a self-hosted API, the operator must add it to postern.egress.host-map");
        }
        InetAddress chosen = answers.stream()
                .filter(Inet4Address.class::isInstance)
                .findFirst()
                .orElse(answers.get(0));
        // By its digits alone, so that nothing further on, a proxy included, can resolve the name again.
        return SocketAddress.inetSocketAddress(port, chosen.getHostAddress());
    }

    private static SocketAddress mapping(String host, String address) {
        String property = "postern.egress.host-map.\"" + host + "\"";
        if (!Grammar.isLabels(host)) {
            throw new ConfigurationException(property + " must name a host in lowercase, without a port");
        }
        HostAndPort parsed = HostAndPort.parseAuthority(address.strip(), HTTPS_PORT);
        if (parsed == null || parsed.host().isEmpty() || parsed.port() < 1) {
            throw new ConfigurationException(property + " must be an address and port, such as 10.0.0.7:8443");
        }
        return SocketAddress.inetSocketAddress(parsed.port(), parsed.host());
    }
}
