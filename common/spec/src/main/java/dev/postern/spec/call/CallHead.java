package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.route.Method;
import dev.postern.spec.text.Grammar;
import java.util.Optional;

/**
 * The parts of a fetch frame that a journal or audit record may hold, read from a frame that may be malformed. A frame
 * that lacks either is certain to be refused.
 *
 * @param host present only when the URL's authority is a well-formed host name
 */
public record CallHead(Optional<Method> method, Optional<String> host) {
    public static CallHead of(JsonNode frame) {
        return new CallHead(
                Optional.ofNullable(frame.path("method").textValue()).flatMap(Method::named),
                Optional.ofNullable(frame.path("url").textValue())
                        .flatMap(CallHead::authority)
                        .filter(Grammar::isAuthority));
    }

    /** What follows {@code https://}, up to the first {@code /} or {@code ?}. */
    static Optional<String> authority(String url) {
        String scheme = "https://";
        if (!url.startsWith(scheme)) {
            return Optional.empty();
        }
        int end = scheme.length();
        while (end < url.length() && url.charAt(end) != '/' && url.charAt(end) != '?') {
            end++;
        }
        return Optional.of(url.substring(scheme.length(), end));
    }
}
