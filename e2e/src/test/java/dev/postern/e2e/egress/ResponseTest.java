package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.API;
import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static dev.postern.e2e.harness.Reply.hangUp;
import static dev.postern.e2e.harness.Reply.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.spec.json.StrictJson;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What of a provider's response reaches the Action. */
class ResponseTest extends EgressSuite {
    private static final byte[] EMPTY = {};
    private static final int MAX_BODY = 4_194_304;

    ResponseTest(Space space) {
        super(space);
    }

    @Test
    void reply_keepsStatusOrderRepeatsAndBytes() {
        Reply odd = Reply.of(599, new byte[] {0, -1}, "Set-Cookie: a=1", "X-Name: caf\u00e9", "SET-COOKIE: b=2");

        List<Call> calls = check(
                "send",
                answered(answeredWith(odd)),
                answered(answeredWith(Reply.chunked("one ", "two"))),
                answered(answeredWith(raw("HTTP/1.1 204 No Content\r\n\r\n"))),
                answered(answeredWith(raw("HTTP/1.1 103 Early Hints\r\n\r\n").then(Reply.json(404, "late")))),
                answered(answeredWith(
                        raw("HTTP/1.0 200 OK\r\n\r\nuntil the close").then(hangUp()))),
                answered(fetch("HEAD", API + "/notes/7")));

        assertThat(calls.get(0).reply()).isEqualTo(StrictJson.parse("""
                {"status":599,"body":"AP8=",
                 "headers":[["set-cookie","a=1"],["x-name","caf\u00e9"],["set-cookie","b=2"],["content-length","2"]]}"""));
        assertThat(calls.subList(1, 6))
                .extracting(call -> call.status() + " " + call.body())
                .containsExactly("200 one two", "204 ", "404 late", "200 until the close", "200 ");
        assertThat(provider.requests())
                .allMatch(request -> request.header("cookie").isEmpty());
    }

    @Test
    void redirect_isAPlainReply() {
        List<Integer> statuses = List.of(301, 302, 303, 307, 308);

        List<Call> calls = check(
                "send",
                statuses.stream()
                        .map(status -> Reply.of(status, EMPTY, "Location: " + OTHER_API + "/next"))
                        .map(reply -> answered(answeredWith(reply)))
                        .toArray(Row[]::new));

        assertThat(calls).extracting(Call::status).isEqualTo(statuses);
        assertThat(provider.requests("/next")).isEmpty();
    }

    @Test
    void compressedResponse_isDecodedWithinTheBound() {
        byte[] text = "café".getBytes(UTF_8);
        List<Call> calls = check(
                "send",
                answered(answeredWith(Reply.of(200, Packed.gzip(text), "Content-Encoding: GZIP"))),
                answered(answeredWith(Reply.of(200, Packed.deflate(text, true), "Content-Encoding: deflate"))),
                answered(answeredWith(
                        Reply.of(200, Packed.deflate(text, false), "Content-Encoding: identity, deflate"))),
                answered(answeredWith(Reply.of(
                        200, Packed.gzip(Packed.gzip(text)), "Content-Encoding: gzip", "Content-Encoding: gzip"))),
                answered(answeredWith(Reply.of(200, text, "Content-Encoding: UTF-8"))),
                answered(answeredWith(Reply.of(200, text, "Content-Encoding:  IDENTITY "))),
                answered(answeredWith(Reply.of(201, EMPTY, "Content-Encoding: br"))),
                failed(answeredWith(Reply.of(200, text, "Content-Encoding: br")), "neither gzip nor deflate"),
                failed(answeredWith(Reply.of(200, text, "Content-Encoding: gzip")), "cannot be decompressed"),
                failed(
                        answeredWith(Reply.of(200, Arrays.copyOf(Packed.gzip(text), 14), "Content-Encoding: gzip")),
                        "cannot be decompressed"),
                failed(
                        answeredWith(
                                raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n")),
                        "cannot be decompressed"),
                failed(
                        answeredWith(Reply.of(200, Packed.gzip(new byte[16 * MAX_BODY]), "Content-Encoding: gzip")),
                        "body exceeds"));
        assertThat(calls.subList(0, 6))
                .extracting(call -> call.reply().path("body").asText())
                .containsOnly("Y2Fmw6k=");
        assertThat(calls.get(0).reply().path("headers")).isEmpty();
    }

    @Test
    void interimReplies_areSkipped() {
        Reply interim =
                raw("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 102 Processing\r\n\r\nHTTP/1.1 199 Odd\r\nA: b\r\n\r\n");
        assertThat(check(
                        "send",
                        answered(answeredWith(interim.then(Reply.json(201, "made")))),
                        answered(get("/notes/7"))))
                .extracting(Call::status)
                .containsExactly(201, 200);
        check("send", failed(answeredWith(raw("HTTP/1.1 101 Switching Protocols\r\n\r\n")), "not from 200"));
    }

    @ParameterizedTest
    @CsvSource({"409, no_effect", "422, no_effect", "408, uncertain", "500, uncertain", "201, uncertain"})
    void write_afterWhichTheActionFails_hadNoEffectOnlyIfDeclined(int status, String outcome) {
        provider.on("/graphql", Reply.json(status, "{}"));
        assertThat(courier.invoke(
                                "send",
                                fetch("POST", API + "/graphql"),
                                StrictJson.object().put("type", "gives-up"))
                        .<String>path("outcome"))
                .isEqualTo(outcome);
    }

    @Test
    void headers_pastTheirBound_fail() {
        int room = 65_536 - "content-length0".length() - "a".length();

        check(
                "send",
                answered(answeredWith(Reply.of(200, EMPTY, "a: " + "v".repeat(room)))),
                failed(answeredWith(Reply.of(200, EMPTY, "a: " + "v".repeat(room + 1))), "headers exceed 65536"),
                failed(answeredWith(Reply.of(200, EMPTY, "a: " + "v".repeat(500_000))), "headers exceed 65536"));
    }

    @Test
    void body_pastItsBound_fails() {
        List<Call> calls = check(
                "send",
                answered(answeredWith(Reply.of(200, new byte[MAX_BODY]))),
                failed(answeredWith(Reply.chunked("x".repeat(MAX_BODY), "x")), "body exceeds 4194304"));

        assertThat(calls.get(0).reply().path("body").intValue())
                .as("base64 characters that the Action read")
                .isEqualTo((MAX_BODY + 2) / 3 * 4);
    }

    @Test
    void brokenResponse_failsAndTheNextCallWorks() {
        String broken = "ended early, or the response was not valid HTTP";
        String chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
        check(
                "send",
                failed(answeredWith(raw("HTTP/1.1 200 OK\r\nContent-Le").then(hangUp())), broken),
                failed(
                        answeredWith(raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort")
                                .then(hangUp())),
                        broken),
                failed(answeredWith(raw(chunked + "2\r\nhi\r\n").then(hangUp())), broken),
                failed(answeredWith(raw(chunked + "zz\r\n")), broken),
                failed(answeredWith(raw("not HTTP at all\r\n\r\n")), broken),
                failed(
                        answeredWith(raw("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab")),
                        broken),
                failed(answeredWith(Reply.of(600, EMPTY)), "not from 200 to 599"),
                answered(get("/notes/7")));
    }
}
