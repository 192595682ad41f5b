package dev.postern.outbound;

import dev.postern.service.tls.OutboundProxy;
import dev.postern.service.tls.TrustedAuthorities;
import dev.postern.spec.call.ProviderResponse;
import io.netty.handler.proxy.ProxyConnectException;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import io.vertx.core.tracing.TracingPolicy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Keep-alive HTTP/1.1 connections over TLS. Each owner has a pool of its own, so that an Action which confuses a
 * provider about where its request ends cannot reach another's credential or response.
 */
@Singleton
final class PooledConnector implements Connector {
    private static final int CONNECT_TIMEOUT_MS = 10_000;
    private static final Duration CLIENT_IDLE_LIMIT = Duration.ofMinutes(5);
    private static final Duration EVICTION_PERIOD = Duration.ofSeconds(30);

    private final Vertx vertx;
    private final HttpClientOptions options;
    private final PoolOptions pool;
    private final ClientCache clients;
    private final Optional<ProxyOptions> proxy;
    private final Set<String> plainHttp;
    private final Map<String, String> certificateNames;

    @Inject
    PooledConnector(EgressConfig config, Vertx vertx) {
        this(config, vertx, InstantSource.system());
        vertx.setPeriodic(EVICTION_PERIOD.toMillis(), timer -> evictIdleClients());
    }

    PooledConnector(EgressConfig config, Vertx vertx, InstantSource clock) {
        if (config.keepAlive().toSeconds() < 1 || config.keepAlive().toHours() >= 1) {
            throw new ConfigurationException("postern.egress.keep-alive must be at least 1s and under 1h");
        }
        this.vertx = vertx;
        this.pool = new PoolOptions().setHttp1MaxSize(Math.max(1, config.maxCalls()));
        this.options = new HttpClientOptions()
                .setSsl(true)
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.2", "TLSv1.3"))
                .setTrustOptions(TrustOptions.wrap(TrustedAuthorities.systemAnd(
                        "postern.egress.ca-files", config.caFiles().orElse(List.of()))))
                .setVerifyHost(true)
                .setForceSni(true)
                .setConnectTimeout(CONNECT_TIMEOUT_MS)
                .setKeepAliveTimeout((int) config.keepAlive().toSeconds())
                .setMaxChunkSize(65_536)
                // The decoder counts separators too; the bound on names and values is checked afterwards.
                .setMaxHeaderSize(4 * ProviderResponse.MAX_HEADER_TEXT)
                // A tracer would add headers to the request, and record its URL.
                .setTracingPolicy(TracingPolicy.IGNORE);
        this.proxy = OutboundProxy.of("postern.egress", config.proxy(), config.proxyCredentialsFile())
                .map(PooledConnector::tunnel);
        this.plainHttp = Set.copyOf(config.plainHttp().orElse(List.of()));
        this.certificateNames = Map.copyOf(config.certificateNames());
        this.clients = new ClientCache(
                this::newClient, Collections.max(List.of(CLIENT_IDLE_LIMIT, config.keepAlive())), clock);
    }

    @Override
    public Future<HttpClientRequest> connect(String owner, String host, SocketAddress address) {
        RequestOptions target = new RequestOptions()
                .setServer(address)
                .setHost(certificateNames.getOrDefault(host, host))
                .setPort(Dialer.HTTPS_PORT)
                .setSsl(!plainHttp.contains(host));
        // A proxy would read the credential in a plain request, so that one goes directly.
        proxy.filter(tunnel -> target.isSsl()).ifPresent(target::setProxyOptions);
        Future<HttpClientRequest> request =
                Future.succeededFuture(clients.acquire(owner)).compose(client -> client.request(target));
        // Every call ends in one of three ways: no connection, the end of its response, or a closed connection.
        request.compose(HttpClientRequest::response)
                .compose(HttpClientResponse::end)
                .onComplete(ended -> clients.release(owner));
        return request.recover(failure -> Future.failedFuture(CallEnded.unavailable(explain(failure))));
    }

    void evictIdleClients() {
        clients.evict();
    }

    private HttpClient newClient() {
        return vertx.httpClientBuilder()
                .with(options)
                .with(pool)
                // Left unhandled, a decoding error would be logged with the provider's bytes in its message.
                .withConnectHandler(connection ->
                        ConnectionWatch.install(connection.exceptionHandler(failure -> connection.close())))
                .build();
    }

    private static String explain(Throwable failure) {
        if (causedBy(failure, CertificateException.class)) {
            return "the provider's certificate is untrusted, out of date or for another host; the operator can trust a private authority with postern.egress.ca-files, or expect another name with postern.egress.certificate-names";
        }
        if (causedBy(failure, ProxyConnectException.class)) {
            return "the outbound proxy did not open a tunnel to the provider; the operator can check postern.egress.proxy-credentials-file and proxy-resolves";
        }
        return causedBy(failure, SSLException.class)
                ? "the TLS handshake with the provider failed; if it has no TLS, the operator can list it in postern.egress.plain-http"
                : "no connection to the provider could be made";
    }

    private static boolean causedBy(Throwable failure, Class<? extends Throwable> kind) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(kind::isInstance);
    }

    private static ProxyOptions tunnel(OutboundProxy proxy) {
        ProxyOptions options = new ProxyOptions().setHost(proxy.host()).setPort(proxy.port());
        proxy.login()
                .ifPresent(login -> options.setUsername(login.user())
                        .setPassword(login.password().reveal()));
        return options;
    }
}
