package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.HeaderNames;
import dev.postern.spec.route.Method;
import dev.postern.spec.text.Grammar;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the frame in which an Action asks for a provider call. */
public final class FetchFrame {
    /** The largest body that an imported Action sends: a file, with room for a form's other parts. */
    public static final int MAX_BINARY_BODY = ProviderResponse.MAX_FILE + (1 << 20);

    /** The largest body in base64, which is the only form that an Action's own frame can have. */
    public static final int MAX_BODY = 262_144;

    private static final int MAX_URL = 8_192;
    private static final int MAX_HEADERS = 32;
    private static final int MAX_HEADER_TEXT = 8_192;

    private static final int MAX_TIMEOUT_MS = 30_000;
    /** A provider that honours one of these would act on another method than the one that was admitted. */
    private static final Set<String> METHOD_OVERRIDES =
            Set.of("x-http-method", "x-http-method-override", "x-method-override");

    private static final Pattern HEADER_NAME = Pattern.compile(HeaderNames.GRAMMAR);

    private FetchFrame() {}

    /** Throws {@link MalformedJsonException}, naming the broken rule, unless the frame is a well-formed call. */
    public static ProviderRequest parse(JsonNode frame) {
        Members members = Members.of(frame, "type", "method", "url", "headers", "body", "timeout_ms");
        require(members.text("type").equals("fetch"), "\"type\" must be fetch");
        Method method = Method.named(members.text("method"))
                .orElseThrow(() -> new MalformedJsonException("the method must be one of " + List.of(Method.values())));
        String url = members.text("url");
        String host = host(url);
        return new ProviderRequest(
                method,
                host,
                target(url.substring("https://".length() + host.length())),
                headers(members.array("headers")),
                ByteBuffer.wrap(
                        frame.get("body") instanceof BinaryNode bytes
                                ? body(bytes)
                                : body(members.optionalText("body").orElse(""))),
                members.optionalInteger("timeout_ms", 1, MAX_TIMEOUT_MS).map(Duration::ofMillis));
    }

    /** The frame that {@link #parse} reads as this call. */
    public static ObjectNode of(String method, String url, List<Header> headers, byte[] body) {
        ObjectNode frame =
                StrictJson.object().put("type", "fetch").put("method", method).put("url", url);
        ArrayNode pairs = frame.putArray("headers");
        headers.forEach(header -> pairs.addArray().add(header.spelling()).add(header.value()));
        return frame.put("body", Base64.getEncoder().encodeToString(body));
    }

    /** A frame that holds its body as bytes. Its reply does too, and both may be as large as a file. */
    public static ObjectNode binary(String method, String url, List<Header> headers, byte[] body) {
        return of(method, url, headers, new byte[0]).put("body", body);
    }

    public static boolean isBinary(JsonNode frame) {
        return frame.path("body").isBinary();
    }

    private static String host(String url) {
        require(url.length() <= MAX_URL, "the URL is longer than " + MAX_URL + " characters");
        require(
                url.chars().allMatch(c -> c >= '!' && c <= '~' && c != '#'),
                "the URL may hold only visible ASCII characters, and no #");
        String host = CallHead.authority(url)
                .orElseThrow(() -> new MalformedJsonException("the URL must start with https://"));
        require(
                Grammar.isAuthority(host),
                "the host must be written exactly as in allowed_hosts: no port, user, capitals or final dot");
        return host;
    }

    private static String target(String afterHost) {
        String target = afterHost.startsWith("/") ? afterHost : "/" + afterHost;
        boolean emptyQuery = target.indexOf('?') == target.length() - 1;
        return emptyQuery ? target.substring(0, target.length() - 1) : target;
    }

    private static List<Header> headers(List<JsonNode> pairs) {
        require(pairs.size() <= MAX_HEADERS, "the call has more than " + MAX_HEADERS + " headers");
        List<Header> headers = new ArrayList<>();
        for (JsonNode pair : pairs) {
            String place = "header " + (headers.size() + 1);
            require(
                    pair.isArray()
                            && pair.size() == 2
                            && pair.get(0).isTextual()
                            && pair.get(1).isTextual(),
                    place + " must be a pair of strings");
            require(
                    HEADER_NAME.matcher(pair.get(0).textValue()).matches(),
                    place + " must have a name of 1 to 64 HTTP token characters");
            Header header = new Header(pair.get(0).textValue(), pair.get(1).textValue());
            require(!HeaderNames.isTransport(header.name()), place + " is one that only the transport may set");
            require(!METHOD_OVERRIDES.contains(header.name()), place + " could make the provider read another method");
            require(
                    headers.stream().noneMatch(earlier -> earlier.name().equals(header.name())),
                    place + " repeats an earlier name");
            require(header.isSendable(), place + " has a control or non-Latin-1 character in its value");
            headers.add(header);
        }
        require(
                headers.stream().mapToInt(Header::size).sum() <= MAX_HEADER_TEXT,
                "header names and values exceed " + MAX_HEADER_TEXT + " characters");
        return headers;
    }

    private static byte[] body(BinaryNode bytes) {
        require(bytes.binaryValue().length <= MAX_BINARY_BODY, "the body exceeds " + MAX_BINARY_BODY + " bytes");
        return bytes.binaryValue();
    }

    private static byte[] body(String base64) {
        String rule = "the body must be standard, padded base64";
        require(base64.length() % 4 == 0, rule);
        byte[] body;
        try {
            body = Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new MalformedJsonException(rule);
        }
        require(body.length <= MAX_BODY, "the body exceeds " + MAX_BODY + " bytes");
        return body;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new MalformedJsonException(rule);
        }
    }
}
