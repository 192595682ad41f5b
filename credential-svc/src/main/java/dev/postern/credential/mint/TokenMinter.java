package dev.postern.credential.mint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns one kind of long-lived key into a short-lived token. The key itself never leaves this Service for another. */
public interface TokenMinter {
    ConnectionKind kind();

    /** The fetch frame that asks for a token. Throws an {@link InvalidValueException} that names a field which cannot be used. */
    JsonNode request(JsonNode values, List<String> hosts);

    OAuthTokens read(JsonNode reply, Instant askedAt);

    /** An address as a frame needs it. The operator alone decides which hosts are reached without TLS. */
    static String address(String field, String given) {
        Matcher url = Pattern.compile("(?i)https?://([^/?#]+?)(?::443)?(/[!-\"$-~]*)?")
                .matcher(given);
        if (!url.matches() || !Grammar.isAuthority(url.group(1).toLowerCase(Locale.ROOT))) {
            throw new InvalidValueException("the value of " + field + " must be an address that starts with https://");
        }
        return "https://" + url.group(1).toLowerCase(Locale.ROOT) + Objects.toString(url.group(2), "");
    }
}
