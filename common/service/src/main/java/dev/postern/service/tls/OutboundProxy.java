package dev.postern.service.tls;

import dev.postern.service.SettingFile;
import dev.postern.spec.value.Secret;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.net.HostAndPort;
import java.nio.file.Path;
import java.util.Optional;

/** The operator's HTTP proxy, through which TLS connections are tunnelled. */
public record OutboundProxy(String host, int port, Optional<Login> login) {
    /** For Basic authentication. */
    public record Login(String user, Secret password) {}

    /** Reads the settings {@code proxy} and {@code proxy-credentials-file} under {@code prefix}. */
    public static Optional<OutboundProxy> of(String prefix, Optional<String> url, Optional<Path> credentials) {
        return url.map(given -> {
            HostAndPort parsed =
                    HostAndPort.parseAuthority(given.strip().replaceFirst("^http://([^/@]+)/?$|.*", "$1"), 0);
            if (parsed == null || parsed.host().isEmpty() || parsed.port() < 1) {
                throw new ConfigurationException(prefix + ".proxy must be http://host:port. A user and password go in "
                        + prefix + ".proxy-credentials-file");
            }
            return new OutboundProxy(
                    parsed.host(),
                    parsed.port(),
                    credentials.map(file -> login(new SettingFile(prefix + ".proxy-credentials-file", file))));
        });
    }

    private static Login login(SettingFile file) {
        String[] parts = file.text().split(":", 2);
        if (!file.text().matches("[^:\\p{Cc}]+:\\P{Cc}+")) {
            throw file.invalid("must hold USER:PASSWORD, on one line");
        }
        return new Login(parts[0], new Secret(parts[1]));
    }
}
