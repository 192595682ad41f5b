package dev.postern.credential.oauth;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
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
    Optional<String> proxy();

    /** A file with the proxy's {@code USER:PASSWORD}, for Basic authentication. */
    Optional<Path> proxyCredentialsFile();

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

        /** More parameters for the authorization request, such as Google's {@code access_type=offline}. */
        Map<String, String> authorizationParameters();

        /** Whether the authorization request separates scopes with commas, as Linear wants, instead of spaces. */
        @WithDefault("false")
        boolean commaScopes();

        /** For a scope, the narrower ones that the provider leaves out of its answer when it grants that one. */
        Map<String, List<String>> impliedScopes();

        /** Whether revoking a token leaves the same account's other grants alone. Only then is a grant revoked when a new one replaces it. The default is true only for the {@code github} dialect. */
        Optional<Boolean> revokesSingly();

        /** The one host that takes the access token. This and the next two are fixed for a built-in adapter. */
        Optional<String> apiHost();

        /** The scopes that an Assistant may ask for. */
        Optional<List<String>> scopes();

        /** Each a method and a path, as in {@code GET /api/v4/projects/*}. */
        Optional<List<String>> routes();
    }
}
