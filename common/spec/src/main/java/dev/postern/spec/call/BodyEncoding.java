package dev.postern.spec.call;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** How a response says that its body is encoded: the compressions in the order they were applied, and any charsets. */
record BodyEncoding(List<String> compressions, List<Charset> charsets) {
    private static final Set<String> PLAIN = Set.of("", "identity", "none", "binary", "chunked");
    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset\\s*=\\s*\"?([\\w.:+-]+)");
    private static final Pattern CHARSET_NAME = Pattern.compile("[A-Za-z0-9][\\w.:+-]*");
    private static final int MAX_COMPRESSIONS = 2;
    private static final int MAX_CHARSETS = 2;

    /** The body could not be decoded. The message is the reason, and quotes nothing of the response. */
    static final class UndecodableException extends Exception {
        private static final long serialVersionUID = 1L;

        UndecodableException(String reason) {
            super(reason, null, false, false);
        }
    }

    static BodyEncoding of(List<Header> headers) {
        List<String> compressions = new ArrayList<>();
        List<Charset> charsets = new ArrayList<>();
        for (String name : List.of("content-encoding", "transfer-encoding")) {
            values(headers, name)
                    .flatMap(value -> Stream.of(value.split(",", -1)))
                    .map(coding -> coding.strip().toLowerCase(Locale.ROOT))
                    .filter(coding -> !PLAIN.contains(coding))
                    // Some servers put the charset here.
                    .forEach(coding -> charset(coding).ifPresentOrElse(charsets::add, () -> compressions.add(coding)));
        }
        values(headers, "content-type")
                .flatMap(value -> CHARSET.matcher(value).results())
                .flatMap(found -> charset(found.group(1)).stream())
                .forEach(charsets::add);
        return new BodyEncoding(
                compressions, charsets.stream().distinct().limit(MAX_CHARSETS).toList());
    }

    /** Stops one byte past {@code limit}, so that a small body cannot unpack into a huge one. */
    byte[] decompress(byte[] body, int limit) throws UndecodableException {
        if (compressions.size() > MAX_COMPRESSIONS && body.length > 0) {
            throw new UndecodableException("the response is compressed more than twice");
        }
        byte[] plain = body;
        for (int i = compressions.size() - 1; i >= 0 && plain.length > 0 && plain.length <= limit; i--) {
            plain = inflate(compressions.get(i), plain, limit + 1);
        }
        return plain;
    }

    private static byte[] inflate(String coding, byte[] packed, int most) throws UndecodableException {
        if (!List.of("gzip", "x-gzip", "deflate").contains(coding)) {
            throw new UndecodableException(
                    "the response is compressed with neither gzip nor deflate, so it cannot be screened");
        }
        // RFC 9110 has deflate in a zlib wrapper, whose first byte ends in 8. Many servers leave the wrapper out.
        Inflater inflater = new Inflater((packed[0] & 0x0F) != 8);
        InputStream bytes = new ByteArrayInputStream(packed);
        try (InputStream plain =
                coding.equals("deflate") ? new InflaterInputStream(bytes, inflater) : new GZIPInputStream(bytes)) {
            return plain.readNBytes(most);
        } catch (IOException e) {
            throw new UndecodableException("the response says that it is compressed, but cannot be decompressed");
        } finally {
            inflater.end();
        }
    }

    private static Stream<String> values(List<Header> headers, String name) {
        return headers.stream().filter(header -> header.name().equals(name)).map(Header::value);
    }

    private static Optional<Charset> charset(String name) {
        return CHARSET_NAME.matcher(name).matches() && Charset.isSupported(name)
                ? Optional.of(Charset.forName(name))
                : Optional.empty();
    }
}
