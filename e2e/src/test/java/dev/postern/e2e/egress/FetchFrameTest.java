package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.API;
import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static dev.postern.e2e.egress.Frames.withBody;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Space;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What an Action may ask for, and that exactly this is sent. */
class FetchFrameTest extends EgressSuite {
    FetchFrameTest(Space space) {
        super(space);
    }

    @Test
    void frame_malformedMember_isRefusedAndTheAttemptGoesOn() {
        check(
                "bare",
                refused(get("/").put("follow", true), "unknown member"),
                refused(fetch("get", API), "the method must be one of"),
                refused(fetch("CONNECT", API), "the method must be one of"),
                refused(get("/").put("url", 7), "\"url\" must be a string"),
                refused(get("/").without("headers"), "\"headers\" must be an array"),
                refused(get("/").put("body", "YQ"), "padded base64"),
                refused(get("/").put("body", "-_-_"), "padded base64"),
                refused(get("/").put("timeout_ms", 0), "from 1 to 30000"),
                refused(get("/").put("timeout_ms", 30_001), "from 1 to 30000"),
                refused(get("/").put("timeout_ms", 1000.0), "from 1 to 30000"),
                answered(get("/").put("timeout_ms", 30_000)),
                answered(get("/").putNull("body").putNull("timeout_ms")));
    }

    @Test
    void url_notExactlyAnAllowedHost_isRefused() {
        String longest = "/" + "a".repeat(8192 - API.length() - 1);
        check(
                "bare",
                refused(fetch("GET", "https://api.github.com/"), "not in allowed_hosts"),
                refused(fetch("GET", "http://api.example.com/"), "must start with https://"),
                refused(fetch("GET", "https://api.example.com:443/"), "exactly as in allowed_hosts"),
                refused(fetch("GET", "https://api.example.com@api.github.com/"), "exactly as in allowed_hosts"),
                refused(fetch("GET", "https://API.example.com/"), "exactly as in allowed_hosts"),
                refused(fetch("GET", "https://api.example.com./"), "exactly as in allowed_hosts"),
                refused(get("/a#b"), "visible ASCII"),
                refused(get("/a HTTP/1.1\r\nX: y"), "visible ASCII"),
                refused(get("/é"), "visible ASCII"),
                refused(get(longest + "a"), "longer than 8192"),
                answered(get(longest)),
                answered(fetch("GET", OTHER_API)));
    }

    @Test
    void headers_outsideTheGrammarOrBounds_areRefused() {
        check(
                "bare",
                refused(withHeaders(33), "more than 32 headers"),
                answered(withHeaders(32)),
                refused(get("/", "n".repeat(65), ""), "header 1 must have a name"),
                refused(get("/", "a:b", ""), "header 1 must have a name"),
                refused(get("/", "X-A", "1", "x-a", "2"), "header 2 repeats"),
                refused(get("/", "a", "1\r\nb: 2"), "header 1 has a control"),
                refused(get("/", "a", "€"), "non-Latin-1"),
                refused(get("/", "n".repeat(64), "v".repeat(8129)), "exceed 8192"),
                answered(get("/", "n".repeat(64), "v".repeat(8128))));
    }

    @Test
    void headers_ofTheTransport_areRefused() {
        String names = "Accept-Encoding Connection Content-Length Expect Host Keep-Alive Proxy-Authorization"
                + " Proxy-Connection TE Trailer Transfer-Encoding Upgrade";
        check(
                "bare",
                Stream.of(names.split(" ", -1))
                        .map(name -> refused(get("/", name, "1"), "only the transport may set"))
                        .toArray(Row[]::new));
    }

    @Test
    void body_atItsBound_arrivesAndOneByteMoreIsRefused() {
        String largest = "\0\u00ff\r\n".repeat(262_144 / 4);

        check("bare", answered(withBody("POST", "/", largest)));
        check("bare", refused(withBody("POST", "/", largest + "x"), "exceeds 262144"));

        assertThat(provider.requests().get(0).body()).isEqualTo(largest);
    }

    @Test
    void target_isSentByteForByte() {
        String odd = "//a/../%2e%2E/./b;c\\d\"{|}?x=%zz+%2f&&=?https://y";

        check("bare", answered(get(odd)), answered(get("")), answered(get("?a=1")), answered(get("/a?")));

        assertThat(provider.requests()).extracting(Received::target).containsExactly(odd, "/", "/?a=1", "/a");
    }

    @Test
    void request_holdsTheActionsHeadersAndNoneButTheTransports() {
        check(
                "bare",
                answered(get("/a", "X-Name", "caf\u00e9\t\u0080\u00ff", "Idempotency-Key", "mine", "X-Empty", "")),
                answered(fetch("POST", API + "/b")),
                answered(withBody("GET", "/c", "hi")));

        assertThat(provider.requests())
                .extracting(request -> String.join("\n", request.lines()) + "\n" + request.body())
                .containsExactly("""
                        GET /a HTTP/1.1
                        host: api.example.com
                        X-Name: caf\u00e9\t\u0080\u00ff
                        Idempotency-Key: mine
                        X-Empty:\s
                        user-agent: Postern
                        accept-encoding: identity
                        """, """
                        POST /b HTTP/1.1
                        host: api.example.com
                        user-agent: Postern
                        accept-encoding: identity
                        content-length: 0
                        """, """
                        GET /c HTTP/1.1
                        host: api.example.com
                        user-agent: Postern
                        accept-encoding: identity
                        content-length: 2
                        hi""");
    }

    @Test
    void seventeenthCall_isRefusedAndRefusedOnesCount() {
        check(
                "bare",
                Stream.of(
                                Stream.generate(() -> refused(fetch("TRACE", API), "the method"))
                                        .limit(15),
                                Stream.of(answered(get("/")), refused(get("/"), "an attempt may make 16 calls")))
                        .flatMap(rows -> rows)
                        .toArray(Row[]::new));
    }

    @Test
    void action_lackingItsAuthorization_mayNotEvenGet() {
        check("guarded", refused(get("/"), "declares approval"), refused(fetch("POST", API), "declares approval"));
    }

    private static JsonNode withHeaders(int count) {
        return get("/", IntStream.range(0, 2 * count).mapToObj(i -> "h" + i).toArray(String[]::new));
    }
}
