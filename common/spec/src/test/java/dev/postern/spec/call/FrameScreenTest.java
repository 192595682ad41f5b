package dev.postern.spec.call;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameScreenTest {
    private static final HeldValues HELD = Calls.holding("hunter2");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type":"result","result":{"a":["x hunter2 y"]}}    | refused
            {"type":"result","result":{"a":"\\u0068unter2"}}    | refused
            {"type":"result","result":{"my-hunter2":1}}         | refused
            {"type":"request","request":{"title":"hunter2"}}    | refused
            "hunter2"                                           | refused
            {"type":"result","result":{"a":"Hunter2 hunter"}}   | clean
            {"type":"result","result":{"token":"ghp_12345678"}} | clean
            """)
    void screen_otherFrame_isRefusedOnlyForALiteralValue(String frame, String verdict) {
        Screening screening = FrameScreen.screen(StrictJson.parse(frame), HELD);

        assertThat(screening.toJson().path("verdict").asText()).isEqualTo(verdict);
        assertThat(Screening.fromJson(screening.toJson())).isEqualTo(screening);
    }

    @ParameterizedTest
    @CsvSource({"32, true, true", "33, true, false", "33, false, true"})
    void screen_deepFrame_isRefusedOnlyWhileSomethingIsHeld(int depth, boolean holding, boolean clean) {
        Screening screening = FrameScreen.screen(
                StrictJson.parse("[".repeat(depth) + "1" + "]".repeat(depth)),
                holding ? HELD : Calls.held(List.of(), Map.of()));

        assertThat(screening instanceof Screening.Clean).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            got HUNTER2, twice: hunter2                                  | got [REDACTED], twice: [REDACTED]
            aHVudGVyMg== 68756e74657232                                  | [REDACTED]g== [REDACTED]
            sent Bearer hunter2.                                         | sent [REDACTED].
            a -----BEGIN EC PRIVATE KEY-----x-----END EC PRIVATE KEY----- b | a [REDACTED] b
            a -----BEGIN PRIVATE KEY-----MIIB and on                     | a [REDACTED]
            sent Basic dTpw== today                                      | sent [REDACTED] today
            jwt eyJhbGc.eyJzdWI.c2ln ends                                | jwt [REDACTED] ends
            ghp_1234567 AKIA12345678 ya29.a-b_c.de                       | [REDACTED] [REDACTED] [REDACTED]
            ghp_123456 task-management-app                               | ghp_123456 task-management-app
            ?API-KEY=abc&page=2                                          | ?API-KEY=[REDACTED]&page=2
            {"clientSecret": "a \\" b", 'pwd' = 'c d'}                   | {"clientSecret": "[REDACTED]", 'pwd' = '[REDACTED]'}
            Authorization: Bearer abc                                    | Authorization: [REDACTED]
            token=[REDACTED] is a token too                              | token=[REDACTED] is a token too
            https://me:pw@example.com/a@b                                | https://[REDACTED]@example.com/a@b
            commit 0123456789abcdef0123456789abcdef 😀                   | commit 0123456789abcdef0123456789abcdef 😀
            a right guess: hunter                                        | a right guess: hunter
            a wrong guess: huntex                                        | a wrong guess: huntex
            """)
    void screen_failure_redactsEachText(String text, String expected) {
        ObjectNode failure = redact(failure().put("message", text).put("response_excerpt", text), HELD);

        assertThat(failure)
                .isEqualTo(failure()
                        .put("message", expected)
                        .put("response_excerpt", expected)
                        .put("redacted", !expected.equals(text)));
    }

    @Test
    void screen_overlappingValues_leavesNoPartOfEither() {
        HeldValues held = Calls.held(
                List.of(Calls.query("a", "a", null), Calls.query("b", "b", null)),
                Map.of("a", new Secret("north-east"), "b", new Secret("east-west")));

        assertThat(redact(failure().put("message", "<north-east-west>"), held)
                        .path("message")
                        .asText())
                .isEqualTo("<[REDACTED]>");
    }

    @Test
    void screen_redactionPassesTheBound_cutsAfterwardsOnACharacter() {
        ObjectNode failure = redact(
                failure()
                        .put("error_type", "E".repeat(121) + "hunter2")
                        .put("message", "hunter2" + "😀".repeat(510))
                        .put("provider", "hunter2.example.com"),
                HELD);

        assertThat(failure)
                .isEqualTo(failure()
                        .put("error_type", "E".repeat(121) + "[REDACT")
                        .put("message", "[REDACTED]" + "😀".repeat(509))
                        .putNull("provider")
                        .put("redacted", true)
                        .put("truncated", true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"provider":null,"http_status":null}  |
            {"message":"a\\tb\\nc"}               |
            {"extra":1}                           | unknown member
            {"error_type":""}                     | "error_type"
            {"error_type":"a b"}                  | "error_type"
            {"message":null}                      | "message"
            {"message":"a\\rb"}                   | "message"
            {"message":"a\\u202eb"}               | "message"
            {"response_excerpt":"\\ud83d"}        | "response_excerpt"
            {"provider":"API.example.com"}        | "provider"
            {"http_status":600}                   | "http_status"
            {"redacted":0}                        | "redacted"
            """)
    void screen_failureMember_isChecked(String change, String named) {
        Screening screening = screen(failure().setAll((ObjectNode) StrictJson.parse(change)), HELD);

        if (named == null) {
            assertThat(screening).isInstanceOf(Screening.Redacted.class);
        } else {
            assertThat(((Screening.Refused) screening).reason()).contains(named);
        }
    }

    @Test
    void screen_failureMissingANullableMemberOrOversized_isRefused() {
        assertThat(screen(failure().without("provider"), HELD)).isInstanceOf(Screening.Refused.class);
        assertThat(screen(failure().put("message", "é".repeat(1025)), HELD)).isInstanceOf(Screening.Refused.class);
        assertThat(screen(failure().put("message", "é".repeat(1024)), HELD)).isInstanceOf(Screening.Redacted.class);
    }

    private static ObjectNode failure() {
        return (ObjectNode) StrictJson.parse("""
                {"error_type":"ValueError","message":"","provider":"api.example.com","http_status":401,
                 "response_excerpt":null,"redacted":false,"truncated":false}""");
    }

    private static Screening screen(ObjectNode failure, HeldValues held) {
        return FrameScreen.screen(StrictJson.object().put("type", "failure").set("failure", failure), held);
    }

    private static ObjectNode redact(ObjectNode failure, HeldValues held) {
        return ((Screening.Redacted) screen(failure, held)).failure();
    }
}
