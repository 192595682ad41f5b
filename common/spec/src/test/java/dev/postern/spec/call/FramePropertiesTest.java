package dev.postern.spec.call;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.Seeded;
import dev.postern.spec.json.AnyJson;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class FramePropertiesTest {
    private static final String VALUE = "held-5c1e9a77";

    @Provide
    Arbitrary<JsonNode> documents() {
        return AnyJson.any();
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                AnyJson.text(), Arbitraries.strings().withChars("a/@.:?#\r\n ").ofMaxLength(6));
    }

    @Provide
    Arbitrary<String> members() {
        return Arbitraries.of("type", "method", "url", "headers", "body", "timeout_ms", "other");
    }

    @Seeded
    void fetch_withAnyMemberReplaced_isRefusedOrStaysOnTheHost(
            @ForAll("members") String member, @ForAll("documents") JsonNode value) {
        requireSafe(Calls.frame("GET", "https://" + Calls.HOST + "/a").set(member, value));
    }

    @Seeded
    void fetch_withAnyText_cannotAddALineOrChangeTheHost(
            @ForAll("texts") String afterHost, @ForAll("texts") String header) {
        requireSafe(Calls.frame("GET", "https://" + Calls.HOST + afterHost));
        requireSafe(Calls.frame("GET", "https://" + Calls.HOST, "x-a", header));
        requireSafe(Calls.frame("GET", "https://" + Calls.HOST, header, "a"));
    }

    @Seeded
    void result_passesUnlessItHoldsTheValue(
            @ForAll("documents") JsonNode rest, @ForAll("texts") String around, @ForAll boolean asName) {
        ObjectNode frame = StrictJson.object().put("type", "result");
        ArrayNode result = frame.putArray("result").add(rest);
        assertThat(FrameScreen.screen(frame, Calls.holding(VALUE))).isInstanceOf(Screening.Clean.class);

        String text = around + VALUE + around;
        result.addObject().put(asName ? text : "a", asName ? "a" : text);
        assertThat(FrameScreen.screen(frame, Calls.holding(VALUE))).isInstanceOf(Screening.Refused.class);
    }

    private static void requireSafe(JsonNode frame) {
        ProviderRequest request;
        try {
            request = FetchFrame.parse(frame);
        } catch (MalformedJsonException refused) {
            return;
        }
        if (!request.host().equals(Calls.HOST)) {
            return;
        }
        assertThat(frame.path("url").asText()).matches("https://api\\.example\\.com([/?].*)?");
        assertThat(request.target()).matches("/[!-~]*");
        assertThat(request.headers())
                .allSatisfy(header -> assertThat(header.name() + header.value()).doesNotContain("\r", "\n", "\0"));
    }
}
