package dev.postern.credential.oauth;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The OAuth broker. Only the operator can set any of this; no manifest or form can name an address. */
@ConfigMapping(prefix = "postern.oauth")
public interface OAuthConfig {
    /** The Space's registration at each provider: {@code cloudflare}, {@code github} or {@code custom-NAME}. */
    Map<String, AdapterSettings> adapters();

    /** For each listed Service that may fetch the access tokens granted to it, a file with its bearer's SHA-256. */
    Map<String, Path> serviceHashFiles();

    /** PEM files of certificate authorities to trust beside the system's. */
    Optional<List<Path>> caFiles();

    /** An HTTP proxy, as {@code http://host:port}, through which providers' token endpoints are reached. */
    Optional<URI> proxy();

    interface AdapterSettings {
        /** The OAuth application's client id. */
        String clientId();

        /** The file with the OAuth client secret. It is read for each call, so it can be replaced. */
        Path clientSecretFile();

        /** A custom provider's authorization endpoint. */
        Optional<URI> authorizationUrl();

        /** A custom provider's token endpoint. */
        Optional<URI> tokenUrl();

        /** The provider's RFC 7009 endpoint. Without one, disconnecting only deletes the tokens. */
        Optional<URI> revocationUrl();

        /** How the client authenticates: {@code basic} (the default), {@code post} or {@code github}. */
        Optional<Dialect> dialect();

        /** The one host that takes the access token. This and the next two are fixed for a built-in adapter. */
        Optional<String> apiHost();

        /** The scopes that an Assistant may ask for. */
        Optional<List<String>> scopes();

        /** Each a method and a path, as in {@code GET /api/v4/projects/*}. */
        Optional<List<String>> routes();
    }
}
