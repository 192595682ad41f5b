package dev.postern.outbound;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the operator shapes provider connections. No Assistant or Captain can change any of this. credential-svc reads these too, for the requests that mint and verify a connection's token. */
@ConfigMapping(prefix = "postern.egress")
public interface EgressConfig {
    /**
     * Provider hosts to reach at another {@code address:port}. A mapped host skips DNS and the check for public
     * addresses; its certificate must still name the host, unless one of the next two settings says otherwise.
     */
    Map<String, String> hostMap();

    /** Mapped hosts to reach over plain HTTP, and never through the proxy. Their credentials cross the network unencrypted. */
    Optional<List<String>> plainHttp();

    /** For a mapped host, the name that its certificate has instead of the host's. */
    Map<String, String> certificateNames();

    /** PEM files of certificate authorities to trust beside the system's. */
    Optional<List<Path>> caFiles();

    /** An HTTP proxy, as {@code http://host:port}, through which every provider connection is tunnelled. */
    Optional<String> proxy();

    /** A file with the proxy's {@code USER:PASSWORD}, for Basic authentication. */
    Optional<Path> proxyCredentialsFile();

    /** Gives the proxy host names in place of addresses. Postern then cannot refuse private addresses, so the proxy must. */
    @WithDefault("false")
    boolean proxyResolves();

    /** How many calls this process serves at once. The rest wait, within their deadlines. */
    @WithDefault("64")
    int maxCalls();

    /** How long an unused provider connection stays open, unless the provider announces its own limit. */
    @WithDefault("30s")
    Duration keepAlive();
}
