package dev.postern.spec.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HexFormat;

/** Percent-encoding as in RFC 3986. */
public final class Percent {
    private Percent() {}

    /** Escapes every UTF-8 byte that is not unreserved, in upper case. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    /** Decodes each valid escape and keeps a broken one as it is, as lenient servers do. */
    public static byte[] decode(byte[] text) {
        byte[] decoded = new byte[text.length];
        int length = 0;
        int at = 0;
        while (at < text.length) {
            if (text[at] == '%'
                    && at + 2 < text.length
                    && HexFormat.isHexDigit(text[at + 1])
                    && HexFormat.isHexDigit(text[at + 2])) {
                decoded[length++] =
                        (byte) (HexFormat.fromHexDigit(text[at + 1]) * 16 + HexFormat.fromHexDigit(text[at + 2]));
                at += 3;
            } else {
                decoded[length++] = text[at++];
            }
        }
        return Arrays.copyOf(decoded, length);
    }

    /** Decodes as UTF-8. Bytes that are not UTF-8 become U+FFFD. */
    public static String decode(String text) {
        return text.indexOf('%') < 0 ? text : new String(decode(text.getBytes(UTF_8)), UTF_8);
    }
}
