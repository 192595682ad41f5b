package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.text.Percent;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;

/**
 * Looks for held values in what a provider sent. Only those values count, so an id or a hash that merely looks like a
 * secret passes. It stops a provider's echo, not an encoding that an Action persuades the provider to invent.
 */
final class EchoScan {
    /** A body is read in windows, so that its decoded copies stay small. They overlap by more than any form of a value. */
    private static final int WINDOW = 1 << 20;

    private static final int OVERLAP = 1 << 17;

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
        for (int start = 0; !nothingHeld && (start == 0 || start + OVERLAP < bytes.length); start += WINDOW) {
            if (hitsWindow(
                    bytes.length <= WINDOW + OVERLAP
                            ? bytes
                            : Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + WINDOW + OVERLAP)))) {
                return true;
            }
        }
        return false;
    }

    /** The same for the text that the bytes are in a charset. */
    boolean hits(byte[] bytes, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        CharBuffer window = CharBuffer.allocate(Math.min(bytes.length, WINDOW) + OVERLAP + 2);
        for (boolean more = !nothingHeld; more; ) {
            more = decoder.decode(rest, window, true).isOverflow();
            if (hitsWindow(window.flip().toString().getBytes(UTF_8))) {
                return true;
            }
            window.position(Math.max(0, window.limit() - OVERLAP)).compact();
        }
        return false;
    }

    private boolean hitsWindow(byte[] bytes) {
        String utf8 = new String(bytes, UTF_8);
        boolean ascii = utf8.length() == bytes.length && utf8.indexOf(0xFFFD) < 0;
        return hits(utf8)
                || (!ascii && hits(new String(bytes, ISO_8859_1)))
                || (utf8.indexOf('\\') >= 0 && hits(JsonEscapes.unescape(utf8)))
                || (utf8.indexOf('%') >= 0 && hits(new String(Percent.decode(bytes), UTF_8)));
    }

    private boolean hits(String text) {
        return search.occursIn(SecretSearch.fold(text));
    }
}
