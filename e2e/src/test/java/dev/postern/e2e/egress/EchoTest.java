package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Courier.APP;
import static dev.postern.e2e.egress.Courier.KEY;
import static dev.postern.e2e.egress.Frames.get;
import static dev.postern.e2e.harness.Reply.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.spec.json.StrictJson;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A provider that repeats a held value does not hand it to the Action. */
class EchoTest extends EgressSuite {
    private static final String IN_BODY = "echoed a held secret in its body";
    private static final String IN_HEADER = "echoed a held secret in a header";

    private int echoes;

    EchoTest(Space space) {
        super(space);
    }

    @Test
    void body_withAnyFormOfAnyHeldValue_isDiscarded() {
        Stream<String> texts = Stream.of(
                "bad token " + KEY.toUpperCase(Locale.ROOT),
                HexFormat.of().formatHex(KEY.getBytes(UTF_8)),
                base64(KEY + "!"),
                base64("x" + KEY + "!"),
                base64("xy" + KEY + "!"),
                "{\"broken\": \"s\\u0061lt\\u002d42",
                APP,
                "\"app \\u00e9\\/7+7~\"",
                "app%20%c3%a9%2f7%2b7~",
                "app+%C3%A9%2F7%2B7~",
                "%73%61%6c%74%2d%34%32",
                "pepper",
                Courier.SIGNATURE,
                Courier.OTHER);
        Row[] rows = Stream.concat(texts.map(text -> text.getBytes(UTF_8)), Stream.of(APP.getBytes(ISO_8859_1)))
                .map(body -> failed(otherHost(Reply.of(200, body)), IN_BODY))
                .toArray(Row[]::new);

        check("all", rows);
    }

    @Test
    void header_withAHeldValue_discardsTheResponse() {
        provider.on("/notes/7", Reply.from(request -> Reply.of(302, new byte[0], "Location: " + request.target())));

        check("all", failed(get("/notes/7"), IN_HEADER));
        check(
                "send",
                failed(answeredWith(Reply.of(200, new byte[0], "X-" + KEY + ": 1")), IN_HEADER),
                failed(
                        answeredWith(Reply.of(200, new byte[0], "Set-Cookie: s=" + base64("Bearer " + KEY))),
                        IN_HEADER));
    }

    @Test
    void value_splitAcrossChunksOrTheSizeBound_isNeverDelivered() {
        int bound = 4_194_304;
        check(
                "send",
                failed(answeredWith(Reply.chunked("sa", "l", "t-4", "2")), IN_BODY),
                failed(answeredWith(json(200, ".".repeat(65_533) + KEY)), IN_BODY),
                failed(answeredWith(json(200, ".".repeat(bound - KEY.length()) + KEY)), IN_BODY),
                failed(answeredWith(json(200, ".".repeat(bound - KEY.length() + 1) + KEY)), "body exceeds"));
    }

    @Test
    void text_thatOnlyLooksSecret_passes() {
        String body = "0123456789abcdef0123456789abcdef da39a3ee5e6b4b0d3255bfef95601890afd80709 ghp_0123456789 salt-4";

        assertThat(check("send", answered(answeredWith(json(200, body)))))
                .extracting(Call::body)
                .containsExactly(body);
    }

    @Test
    void valueInUnreadableHttp_reachesNoLog() {
        Courier own = Courier.install(space);
        own.set("key", "canary-in-broken-http");
        String head = "HTTP/1.1 200 OK\r\n";
        check(
                own,
                "send",
                Stream.of(
                                "canary-in-broken-http 200 OK\r\n\r\n",
                                head + "Content-Length: canary-in-broken-http\r\n\r\n",
                                head + "canary-in-broken-http(): 1\r\n\r\n",
                                head + "Transfer-Encoding: chunked\r\n\r\ncanary-in-broken-http\r\n")
                        .map(bytes -> failed(answeredWith(Reply.raw(bytes)), "not valid HTTP"))
                        .toArray(Row[]::new));

        assertThat(space.allLogs()).doesNotContainIgnoringCase("canary-in-broken-http");
    }

    @Test
    void failure_withARightOrAWrongPartialGuess_looksTheSame() {
        assertThat(reported("ends with salt-4")).isEqualTo("ends with salt-4, redacted: false");
        assertThat(reported("ends with salt-5")).isEqualTo("ends with salt-5, redacted: false");
        assertThat(reported("ends with " + KEY)).isEqualTo("ends with [REDACTED], redacted: true");
    }

    private String reported(String message) {
        var frame = StrictJson.object().put("type", "failure");
        frame.putObject("failure")
                .put("error_type", "Guess")
                .put("message", message)
                .putNull("provider")
                .putNull("http_status")
                .putNull("response_excerpt")
                .put("redacted", false)
                .put("truncated", false);
        var problem = courier.invoke("send", frame).jsonPath();
        return problem.getString("failure.message") + ", redacted: " + problem.getBoolean("failure.redacted");
    }

    /** A call to the host of {@code other} alone, whose response is still screened for every held value. */
    private JsonNode otherHost(Reply reply) {
        String path = "/echo-" + ++echoes;
        provider.on(path, reply);
        return Frames.fetch("GET", Frames.OTHER_API + path);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Test
    void body_compressedOrInAnotherCharset_isStillScreened() {
        byte[] echo = ("bad token " + KEY).getBytes(UTF_8);
        byte[] wide = ("bad token " + base64(KEY)).getBytes(Charset.forName("UTF-16LE"));
        check(
                "send",
                failed(answeredWith(Reply.of(200, Packed.gzip(echo), "Content-Encoding: gzip")), IN_BODY),
                failed(answeredWith(Reply.of(200, Packed.deflate(echo, false), "Content-Encoding: deflate")), IN_BODY),
                failed(answeredWith(Reply.of(200, wide, "Content-Type: text/plain; charset=\"utf-16le\"")), IN_BODY),
                failed(answeredWith(Reply.of(200, wide, "Content-Encoding: UTF-16LE")), IN_BODY),
                failed(
                        answeredWith(Reply.of(
                                200,
                                Packed.gzip(KEY.getBytes(Charset.forName("IBM037"))),
                                "Content-Encoding: gzip",
                                "Content-Type: text/plain;charset=IBM037")),
                        IN_BODY));
    }
}
