package dev.postern.service.peer;

import dev.postern.service.ServiceConfig;
import dev.postern.service.SettingFile;
import dev.postern.service.tls.TrustedAuthorities;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.net.TrustOptions;
import jakarta.inject.Singleton;
import java.net.URI;

/** The other Services that this one calls, over one pool of keep-alive connections. */
@Singleton
public final class Peers {
    private static final String TOKEN_PROPERTY = "postern.service.token-file";
    private static final int CONNECTIONS_PER_PEER = 256;

    private final ServiceConfig config;
    private final HttpClient client;

    Peers(ServiceConfig config, Vertx vertx) {
        this.config = config;
        HttpClientOptions options = new HttpClientOptions().setConnectTimeout(5_000);
        TrustedAuthorities.ofServices(config).map(TrustOptions::wrap).ifPresent(options::setTrustOptions);
        this.client = vertx.createHttpClient(options, new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_PEER));
    }

    /** The peer configured as {@code postern.service.peers.<name>}. Call it at start, so a gap stops the Service. */
    public Peer named(String name) {
        URI base = config.peers().get(name);
        if (base == null || !base.toString().matches("https?://[^/?#@]+/?")) {
            throw new ConfigurationException(
                    "postern.service.peers." + name + " must be that Service's URL, such as http://127.0.0.1:7081");
        }
        SettingFile file = new SettingFile(
                TOKEN_PROPERTY,
                config.tokenFile().orElseThrow(() -> new ConfigurationException(TOKEN_PROPERTY + " is required")));
        return new Peer(name + "-svc", base, file.token(), client);
    }
}
