package dev.postern.spec.call;

import static dev.postern.spec.call.Calls.HOST;
import static dev.postern.spec.call.Calls.frame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FetchFrameTest {
    private static final String URL = "https://" + HOST + "/";
    private static final String ACCEPTED = "accepted";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                        | accepted
            {"body":null,"timeout_ms":null}           | accepted
            {"extra":1}                               | unknown member
            {"type":"result"}                         | "type" must be fetch
            {"method":"get"}                          | the method must be one of
            {"method":"OPTIONS"}                      | the method must be one of
            {"url":7}                                 | "url" must be a string
            {"url":"http://api.example.com/"}         | must start with https://
            {"url":"HTTPS://api.example.com/"}        | must start with https://
            {"url":"https://"}                        | exactly as in allowed_hosts
            {"url":"https://api.example.com:443/"}    | exactly as in allowed_hosts
            {"url":"https://u@api.example.com/"}      | exactly as in allowed_hosts
            {"url":"https://API.example.com/"}        | exactly as in allowed_hosts
            {"url":"https://api.example.com./"}       | exactly as in allowed_hosts
            {"url":"https://api.example.com.x.com/"}  | not in allowed_hosts
            {"url":"https://api.example.com/a#b"}     | only visible ASCII
            {"url":"https://api.example.com/a b"}     | only visible ASCII
            {"url":"https://api.example.com/é"}       | only visible ASCII
            {"headers":null}                          | "headers" must be an array
            {"headers":[["a"]]}                       | header 1 must be a pair
            {"headers":[["a",1]]}                     | header 1 must be a pair
            {"headers":[["a","é\\tÿ"],["b",""]]}      | accepted
            {"headers":[["a","1"],["b c","1"]]}       | header 2 must have a name
            {"headers":[["","1"]]}                    | header 1 must have a name
            {"headers":[["a","1"],["A","2"]]}         | header 2 repeats
            {"headers":[["a","x\\r\\nb: y"]]}         | header 1 has a control
            {"headers":[["a","\\u007f"]]}             | header 1 has a control
            {"headers":[["a","Ā"]]}                   | header 1 has a control or non-Latin-1
            {"headers":[["X-HTTP-Method-Override","DELETE"]]} | could make the provider read another method
            {"headers":[["Host","x"]]}                | only the transport may set
            {"headers":[["Accept-Encoding","gzip"]]}  | only the transport may set
            {"body":"YQ=="}                           | accepted
            {"body":"YQ"}                             | padded base64
            {"body":"-_-_"}                           | padded base64
            {"body":"YQ==YQ=="}                       | padded base64
            {"timeout_ms":30000}                      | accepted
            {"timeout_ms":30001}                      | an integer from 1 to 30000
            {"timeout_ms":0}                          | an integer from 1 to 30000
            {"timeout_ms":1.0}                        | an integer from 1 to 30000
            """)
    void parse_changedMember_isAcceptedOrNamed(String change, String expected) {
        assertThat(verdict(frame("GET", URL).setAll((ObjectNode) StrictJson.parse(change))))
                .contains(expected);
    }

    static Stream<Arguments> bounds() {
        return Stream.of(
                arguments(frame("GET", URL + "a".repeat(8192 - URL.length())), ACCEPTED),
                arguments(frame("GET", URL + "a".repeat(8193 - URL.length())), "longer than 8192"),
                arguments(withHeaders(32), ACCEPTED),
                arguments(withHeaders(33), "more than 32 headers"),
                arguments(frame("GET", URL, "n".repeat(64), "v".repeat(8128)), ACCEPTED),
                arguments(frame("GET", URL, "n".repeat(64), "v".repeat(8129)), "exceed 8192"),
                arguments(frame("GET", URL, "n".repeat(65), ""), "1 to 64"),
                arguments(withBody(262_144), ACCEPTED),
                arguments(withBody(262_145), "exceeds 262144"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("bounds")
    void parse_atAndPastEachBound_isAcceptedOrNamed(JsonNode frame, String expected) {
        assertThat(verdict(frame)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"'',/", "?,/", "?a=1,/?a=1", "/a?,/a", "/a??,/a??", "/a/../%2e//b?x=%zz+,/a/../%2e//b?x=%zz+"})
    void parse_url_keepsTheRawTarget(String afterHost, String target) {
        assertThat(FetchFrame.parse(frame("GET", "https://" + HOST + afterHost)).target())
                .isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"method":"PUT","url":"https://a.example.com?x"}  | PUT | a.example.com
            {"method":"put","url":"https://a.example.com/x"}  |     | a.example.com
            {"method":"GET","url":"https://u:p@example.com/"} | GET |
            {"method":7,"url":[]}                             |     |
            []                                                |     |
            """)
    void head_anyFrame_keepsOnlyWellFormedParts(String frame, Method method, String host) {
        assertThat(CallHead.of(StrictJson.parse(frame)))
                .isEqualTo(new CallHead(Optional.ofNullable(method), Optional.ofNullable(host)));
    }

    private static JsonNode withHeaders(int count) {
        return frame(
                "GET", URL, IntStream.range(0, 2 * count).mapToObj(i -> "h" + i).toArray(String[]::new));
    }

    private static JsonNode withBody(int size) {
        return frame("GET", URL).put("body", Base64.getEncoder().encodeToString(new byte[size]));
    }

    private static String verdict(JsonNode frame) {
        try {
            return FetchFrame.parse(frame).host().equals(HOST) ? ACCEPTED : "the host is not in allowed_hosts";
        } catch (MalformedJsonException e) {
            return e.getMessage();
        }
    }
}
