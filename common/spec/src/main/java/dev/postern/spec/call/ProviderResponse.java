package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A provider's whole, de-chunked response. {@link #screen} is the only way to read it. */
public final class ProviderResponse {
    public static final int MAX_HEADER_TEXT = 65_536;
    public static final int MAX_BODY = 4_194_304;
    /** The largest body for a {@link FetchFrame#binary} frame. */
    public static final int MAX_FILE = 32 << 20;

    public static final String HEADERS_TOO_LARGE = "the response's headers exceed " + MAX_HEADER_TEXT + " bytes";

    private static final Set<String> OF_THE_COMPRESSED =
            Set.of("content-encoding", "content-length", "transfer-encoding");

    private final int status;
    private final List<Header> headers;
    private final byte[] body;
    private final BodyEncoding encoding;

    /** Takes over {@code body}, which is too large to copy lightly. */
    public ProviderResponse(int status, List<Header> headers, byte[] body) {
        this.status = status;
        this.headers = List.copyOf(headers);
        this.body = body;
        this.encoding = BodyEncoding.of(headers);
    }

    /** Why a response that starts this way will fail, so that its body need not be read. */
    public static Optional<String> headFault(int status, List<Header> headers) {
        if (status < 200 || status > 599) {
            return Optional.of("the response's status is not from 200 to 599");
        }

        return headers.stream().mapToInt(Header::size).sum() > MAX_HEADER_TEXT
                ? Optional.of(HEADERS_TOO_LARGE)
                : Optional.empty();
    }

    /** Whether {@link #screen} has more to read than {@link #bodySize} says. */
    public boolean isCompressed() {
        return body.length > 0 && !encoding.compressions().isEmpty();
    }

    /** For a caller that has sent no credential, and reads nothing else. */
    public int status() {
        return status;
    }

    public int bodySize() {
        return body.length;
    }

    /** The reply for the Action, with {@code admission} as its reason; or {@code failed}, with none of the response. */
    public CallReport screen(HeldValues held, String admission) {
        return screen(held, admission, false);
    }

    public static String tooLarge(int limit) {
        return "the response's body exceeds " + limit + " bytes";
    }

    /** The same, for a frame that may be {@link FetchFrame#binary}. */
    public CallReport screen(HeldValues held, String admission, boolean binary) {
        int limit = binary ? MAX_FILE : MAX_BODY;
        byte[] plain;
        try {
            plain = encoding.decompress(body, limit);
        } catch (BodyEncoding.UndecodableException e) {
            return CallReport.error(CallOutcome.FAILED, String.valueOf(e.getMessage()));
        }
        Optional<String> fault = headFault(status, headers)
                .or(() -> plain.length > limit ? Optional.of(tooLarge(limit)) : echo(new EchoScan(held), plain));
        if (fault.isPresent()) {
            return CallReport.error(CallOutcome.FAILED, fault.get());
        }
        ObjectNode reply = StrictJson.object().put("status", status);
        ArrayNode pairs = reply.putArray("headers");
        headers.stream()
                .filter(header -> !isCompressed() || !OF_THE_COMPRESSED.contains(header.name()))
                .forEach(header -> pairs.addArray().add(header.name()).add(header.value()));
        return new CallReport(reply.put("body", plain), CallOutcome.ANSWERED, admission);
    }

    private Optional<String> echo(EchoScan scan, byte[] plain) {
        String head = headers.stream()
                .map(header -> header.name() + ": " + header.value())
                .collect(joining("\r\n"));
        if (scan.hits(head.getBytes(ISO_8859_1))) {
            return Optional.of("the response echoed a held secret in a header, so it was discarded");
        }
        // What decodes to a secret in the declared charset is an echo, whatever its bytes are.
        return scan.hits(plain)
                        || encoding.charsets().stream()
                                .anyMatch(charset -> !charset.equals(UTF_8) && scan.hits(plain, charset))
                ? Optional.of("the response echoed a held secret in its body, so it was discarded")
                : Optional.empty();
    }
}
