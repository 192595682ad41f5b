package dev.postern.credential.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.postern.service.SettingFile;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.value.InvalidValueException;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A provider at which the operator has registered this Space as a client. */
record Adapter(
        Provider provider,
        String clientId,
        SettingFile clientSecret,
        URI authorizationUrl,
        URI tokenUrl,
        Optional<URI> revocationUrl,
        Dialect dialect,
        OAuthConfig.AdapterSettings settings) {
    private static final Set<String> OWN_PARAMETERS = Set.of(
            "response_type", "client_id", "redirect_uri", "scope", "state", "code_challenge", "code_challenge_method");
    /** These give no access to the API, and providers differ on listing them. */
    private static final Set<String> UNLISTED_SCOPES =
            Set.of("offline_access", "refresh_token", "openid", "profile", "email");

    private static final Map<String, List<String>> GITHUB_IMPLIED =
            Map.of("repo", List.of("public_repo"), "user", List.of("read:user"));

    private record Defaults(String authorizationUrl, String tokenUrl, String revocationUrl, Dialect dialect) {}

    // developers.cloudflare.com/fundamentals/oauth/integrate-with-cloudflare, and GitHub's "Authorizing OAuth apps"
    // and "Delete an app token".
    private static final Map<String, Defaults> BUILT_IN = Map.of(
            "cloudflare",
            new Defaults(
                    "https://dash.cloudflare.com/oauth2/auth",
                    "https://dash.cloudflare.com/oauth2/token",
                    "https://dash.cloudflare.com/oauth2/revoke",
                    Dialect.BASIC),
            "github",
            new Defaults(
                    "https://github.com/login/oauth/authorize",
                    "https://github.com/login/oauth/access_token",
                    "https://api.github.com/applications/{client_id}/token",
                    Dialect.GITHUB));

    /** Throws a {@link ConfigurationException} that names the setting at fault. */
    static Adapter of(String id, OAuthConfig.AdapterSettings settings) {
        String property = "postern.oauth.adapters." + id;
        Provider provider = provider(id, settings, property);
        Optional<Defaults> defaults = Optional.ofNullable(BUILT_IN.get(id));
        SettingFile secret = new SettingFile(property + ".client-secret-file", settings.clientSecretFile());
        if (!secret.text().matches("[ -~]+")) {
            throw secret.invalid("must hold the client secret alone, as one line of ASCII");
        }
        if (!Collections.disjoint(settings.authorizationParameters().keySet(), OWN_PARAMETERS)) {
            throw new ConfigurationException(
                    property + ".authorization-parameters cannot set any of " + new TreeSet<>(OWN_PARAMETERS));
        }
        return new Adapter(
                provider,
                settings.clientId(),
                secret,
                address(
                        property + ".authorization-url",
                        settings.authorizationUrl()
                                .or(() -> defaults.map(known -> URI.create(known.authorizationUrl())))),
                address(
                        property + ".token-url",
                        settings.tokenUrl().or(() -> defaults.map(known -> URI.create(known.tokenUrl())))),
                settings.revocationUrl()
                        .or(() -> defaults.map(known -> URI.create(known.revocationUrl()
                                .replace("{client_id}", URLEncoder.encode(settings.clientId(), UTF_8)))))
                        .map(url -> address(property + ".revocation-url", Optional.of(url))),
                settings.dialect().or(() -> defaults.map(Defaults::dialect)).orElse(Dialect.BASIC),
                settings);
    }

    boolean revokesSingly() {
        return settings.revokesSingly().orElse(dialect == Dialect.GITHUB);
    }

    /** The needed scopes that a grant lacks. A provider may grant more, since the adapter's routes bound the token anyway. */
    List<String> missing(List<String> needed, List<String> granted) {
        Map<String, List<String>> implied = new HashMap<>(dialect == Dialect.GITHUB ? GITHUB_IMPLIED : Map.of());
        implied.putAll(settings.impliedScopes());
        Set<String> held = granted.stream()
                .flatMap(scope -> Stream.concat(Stream.of(scope), implied.getOrDefault(scope, List.of()).stream()))
                .map(Adapter::bare)
                .collect(toSet());
        return needed.stream()
                .filter(scope -> !UNLISTED_SCOPES.contains(scope) && !held.contains(bare(scope)))
                .toList();
    }

    /** Microsoft answers with or without the resource's address in front, and in its own letter case. */
    private static String bare(String scope) {
        return scope.replaceFirst("^https://[^/]+/", "").toLowerCase(Locale.ROOT);
    }

    private static Provider provider(String id, OAuthConfig.AdapterSettings settings, String property) {
        Optional<Provider> builtIn = BuiltInProviders.named(id);
        if (builtIn.isPresent()) {
            if (settings.apiHost().isPresent()
                    || settings.scopes().isPresent()
                    || settings.routes().isPresent()) {
                throw new ConfigurationException(property
                        + " is built in, so its api-host, scopes and routes are fixed. For others, add custom-" + id);
            }
            return builtIn.get();
        }
        if (!id.startsWith(Provider.CUSTOM)) {
            throw new ConfigurationException(property + ": an adapter's id is cloudflare, github or custom-NAME");
        }
        try {
            return Provider.of(
                    id,
                    settings.apiHost().orElse(""),
                    settings.scopes().orElse(List.of()).stream()
                            .map(String::strip)
                            .toList(),
                    settings.routes().orElse(List.of()));
        } catch (InvalidValueException e) {
            throw new ConfigurationException(property + ": " + e.getMessage());
        }
    }

    private static URI address(String property, Optional<URI> url) {
        return url.filter(given -> given.toString()
                        .matches("(https://[^/?#@]+|http://(127\\.0\\.0\\.1|localhost)(:[0-9]+)?)/[^#]*"))
                .orElseThrow(() -> new ConfigurationException(
                        property + " must be an https address with a path, or an http one on loopback"));
    }
}
