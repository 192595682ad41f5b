package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.text.Percent;
import java.util.List;

/**
 * Looks for held values in what a provider sent. Only those values count, so an id or a hash that merely looks like a
 * secret passes. It stops a provider's echo, not an encoding that an Action persuades the provider to invent.
 */
final class EchoScan {
    private final boolean nothingHeld;
    private final SecretSearch search;

    EchoScan(HeldValues held) {
        // Every form of "<scheme> <value>" contains a form of the value, so the prefixed ones need no pass of their
        // own.
        List<String> forms = held.secrets().stream()
                .flatMap(secret -> SecretForms.of(secret).stream())
                .toList();
        nothingHeld = forms.isEmpty();
        search = SecretSearch.ofFolded(forms);
    }

    /** Reads the bytes as Latin-1, as UTF-8, with JSON escapes decoded and with percent escapes decoded. */
    boolean hits(byte[] bytes) {
        if (nothingHeld) {
            return false;
        }
        String latin1 = new String(bytes, ISO_8859_1);
        String utf8 = new String(bytes, UTF_8);
        return hits(latin1)
                || (!utf8.equals(latin1) && hits(utf8))
                || (utf8.indexOf('\\') >= 0 && hits(JsonEscapes.unescape(utf8)))
                || (utf8.indexOf('%') >= 0 && hits(new String(Percent.decode(bytes), UTF_8)));
    }

    private boolean hits(String text) {
        return search.occursIn(SecretSearch.fold(text));
    }
}
