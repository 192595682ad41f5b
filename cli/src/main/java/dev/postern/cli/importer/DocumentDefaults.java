package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.text.Grammar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a document says that its API is, and how it is authenticated. */
record DocumentDefaults(ApiDocument document) {
    /** Stands in until a person gives the real one. The name is reserved, so it never resolves. */
    static final String UNKNOWN_HOST = "unknown.invalid";

    private static final Pattern URL = Pattern.compile("(?i)(?:(?:https?:)?//([^/?#]*))?([^?#]*).*", Pattern.DOTALL);

    ApiSettings settings(String id) {
        String title = Words.line(document.root().path("info").path("title"), 80);
        return new ApiSettings(
                id, title.isEmpty() ? id : title, "", baseUrl(), auth(), List.of(), List.of(), List.of(), Map.of());
    }

    String baseUrl() {
        JsonNode root = document.root();
        if (document.isSwagger()) {
            return absolute((root.has("host") ? "//" + root.path("host").asText() : "") + "/"
                    + root.path("basePath").asText("").replaceFirst("^/", ""));
        }
        // Some documents name a server for each path, and none for the whole.
        return url(Stream.concat(Stream.of(root), root.path("paths").valueStream())
                .map(owner -> owner.path("servers").path(0))
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance()));
    }

    /** A server's address, with the default of each variable. */
    String url(JsonNode server) {
        return absolute(Pattern.compile("\\{([^{}]*)}")
                .matcher(server.path("url").asText("").strip())
                .replaceAll(found -> Matcher.quoteReplacement(server.path("variables")
                        .path(found.group(1))
                        .path("default")
                        .asText(found.group()))));
    }

    /** With the scheme {@code https}, a lowercase host and no final slash. */
    static String normalized(String url) {
        Matcher parts = URL.matcher(url.matches("(?i)(https?:)?//.*") ? url : "//" + url);
        return parts.matches()
                ? "https://" + parts.group(1).toLowerCase(Locale.ROOT).replaceFirst(":443$", "")
                        + parts.group(2).replaceFirst("/+$", "")
                : url;
    }

    /** A scheme that carries a token is preferred, and a document that names none most often means one too. */
    String auth() {
        JsonNode root = document.root();
        List<String> offered = (document.isSwagger()
                        ? root.path("securityDefinitions")
                        : root.path("components").path("securitySchemes"))
                .valueStream()
                .map(DocumentDefaults::auth)
                .toList();
        return Stream.of("bearer", "header:", "basic", "query:")
                .flatMap(kind -> offered.stream().filter(auth -> auth.startsWith(kind)))
                .findFirst()
                .orElse("bearer");
    }

    private static String auth(JsonNode scheme) {
        String name = scheme.path("name").asText();
        return switch (scheme.path("type").asText()) {
            case "apiKey" ->
                name.equalsIgnoreCase("Authorization")
                        ? "bearer"
                        : scheme.path("in").asText() + ":" + name;
            case "http" -> scheme.path("scheme").asText().toLowerCase(Locale.ROOT);
            case "oauth2", "openIdConnect" -> "bearer";
            default -> scheme.path("type").asText();
        };
    }

    private String absolute(String url) {
        Matcher parts = URL.matcher(url.matches("[\\w-]+(\\.[\\w-]+)+(/.*)?") ? "//" + url : url);
        String path = parts.matches() && !parts.group(2).contains("{")
                ? ("/" + parts.group(2)).replaceFirst("^[/.]*/", "/")
                : "";
        String host =
                parts.matches() && parts.group(1) != null && !parts.group(1).isEmpty()
                        ? parts.group(1)
                        : DocumentSource.isFile(document.location())
                                ? UNKNOWN_HOST
                                : document.location().getRawAuthority().replaceFirst(".*@", "");
        return normalized(
                (Grammar.isAuthority(host.toLowerCase(Locale.ROOT).replaceFirst(":443$", "")) ? host : UNKNOWN_HOST)
                        + path);
    }
}
