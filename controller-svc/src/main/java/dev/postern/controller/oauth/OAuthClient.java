package dev.postern.controller.oauth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.InvalidValueException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A public OAuth client. Anyone may register one, so a registration proves nothing and is not stored: its id holds its metadata.
 *
 * @param publisher the host that serves its metadata document, which is the only thing about a client that is checked
 */
public record OAuthClient(String name, List<String> redirectUris, Optional<String> publisher) {
    private static final String REGISTERED = "client.";
    private static final int MAX_ID = 2_000;
    private static final Pattern LOOPBACK =
            Pattern.compile("^(http://(?:127\\.0\\.0\\.1|localhost|\\[::1]))(?::[0-9]{1,5})?(?=/|\\?|$)");
    /** https, or the scheme of an installed app, such as cursor. None that a browser would run or read by itself. */
    private static final Pattern REDIRECT = Pattern.compile(
            "https://[a-z0-9.-]+(?::[0-9]{1,5})?(?:[/?].*)?|(?!(?:https?|javascript|vbscript|data|blob|file|filesystem|about|view-source|ftp|wss?):)[a-z][a-z0-9+.-]*:/.*");

    /** Throws an {@link InvalidValueException}. */
    static OAuthClient of(JsonNode metadata, Optional<String> publisher) {
        List<String> uris = metadata.path("redirect_uris")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        if (uris.isEmpty()
                || !uris.stream()
                        .allMatch(uri -> uri.matches("[!$-\\[\\]-~]{1,500}")
                                && (REDIRECT.matcher(uri).matches()
                                        || LOOPBACK.matcher(uri).find()))) {
            throw new InvalidValueException(
                    "redirect_uris must list addresses without a fragment that use https, http on loopback, or an app's own scheme");
        }
        String name = Unicode.excerpt(
                Unicode.visible(metadata.path("client_name").asText(""))
                        .replace('\n', ' ')
                        .strip(),
                50);
        return new OAuthClient(name.isEmpty() ? "An MCP client" : name, uris, publisher);
    }

    static Optional<OAuthClient> registered(String id) {
        try {
            return Optional.of(id)
                    .filter(text -> text.startsWith(REGISTERED) && text.length() <= MAX_ID)
                    .map(text -> of(
                            StrictJson.parse(Base64.getUrlDecoder().decode(text.substring(REGISTERED.length()))),
                            Optional.empty()));
        } catch (IllegalArgumentException | MalformedJsonException e) {
            return Optional.empty();
        }
    }

    ObjectNode register() {
        ObjectNode metadata =
                StrictJson.object().put("client_name", name).set("redirect_uris", StrictJson.strings(redirectUris));
        String id = REGISTERED + Base64.getUrlEncoder().withoutPadding().encodeToString(StrictJson.write(metadata));
        if (id.length() > MAX_ID) {
            throw new InvalidValueException("client_name and redirect_uris may have 1,400 characters in all");
        }
        return metadata.put("client_id", id);
    }

    /** An app on this machine cannot know its port in advance, so that alone may differ. */
    boolean redirectsTo(String uri) {
        return redirectUris.stream().map(OAuthClient::withoutPort).anyMatch(withoutPort(uri)::equals);
    }

    private static String withoutPort(String uri) {
        return LOOPBACK.matcher(uri).replaceFirst("$1");
    }
}
