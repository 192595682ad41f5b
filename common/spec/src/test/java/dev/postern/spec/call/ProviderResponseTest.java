package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.value.Secret;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderResponseTest {
    @Test
    void forms_knownValue_givesTheThreeBase64Alignments() {
        assertThat(SecretForms.of("hunter2"))
                .containsExactly("hunter2", "68756e74657232", "aHVudGVyM", "h1bnRlcj", "odW50ZXIy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hunter2    | hunter2                                  | FAILED
            hunter2    | say HUNTER2!                             | FAILED
            hunter2    | hunter hunter3 unter2                    | ANSWERED
            hunter2    | 0068756E7465723200                       | FAILED
            hunter2    | QmVhcmVyIGh1bnRlcjI=                     | FAILED
            hunter2    | not json \\x \\u00 h\\u0075nt\\u0065r2\\ | FAILED
            hunter2    | h\\\\u0075nter2                          | ANSWERED
            hunter2    | 100% %68%75nter%32                       | FAILED
            hunter2    | 0123456789abcdef0123456789abcdef         | ANSWERED
            a b/c+d    | a%20b%2fc%2bd                            | FAILED
            a b/c+d    | a+b%2Fc%2Bd                              | FAILED
            a b/c+d    | a b\\/c+d                                | FAILED
            a b/c+d    | a b\\\\/c+d                              | FAILED
            pé"ss😀    | p\\u00e9\\"ss\\ud83d\\ude00              | FAILED
            pé"ss😀    | pé\\\\\\"ss😀                            | FAILED
            pé"ss😀    | PÉ"SS😀                                  | FAILED
            οδος-7     | ΟΔΟΣ-7                                   | FAILED
            ???>>>???  | Pz8_Pj4-Pz8_                             | FAILED
            ???>>>???  | Pz8/Pj4+Pz8/                             | FAILED
            """)
    void screen_body_failsOnlyOnAHeldValue(String secret, String body, CallOutcome expected) {
        assertThat(screen(body.getBytes(UTF_8), Calls.holding(secret)).outcome())
                .isEqualTo(expected);
    }

    @Test
    void screen_latin1Echo_fails() {
        assertThat(screen("x pässwörd".getBytes(ISO_8859_1), Calls.holding("pässwörd"))
                        .reason())
                .contains("echoed a held secret in its body");
    }

    @Test
    void screen_signatureWithoutItsScheme_fails() {
        HeldValues held = Calls.held(
                List.of(Calls.query("key", "key", null), Calls.header("proof", "Proof", "Signed", "key")),
                Map.of("key", new Secret("salt-42"), "proof", new Secret("pepper")));
        byte[] echo = "57afb0198acec944d05656cae963b4b5df2342d1ad2efa1b4980009bdae994f3".getBytes(UTF_8);

        assertThat(screen(echo, held).outcome()).isEqualTo(CallOutcome.FAILED);
    }

    @Test
    void screen_valueInsideBase64AtAnyOffset_fails() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String secret = Long.toString(random.nextLong(), 36) + "?>";
            byte[] around = ("x".repeat(random.nextInt(7)) + secret + "y".repeat(random.nextInt(7))).getBytes(UTF_8);
            Base64.Encoder encoder = random.nextBoolean() ? Base64.getEncoder() : Base64.getUrlEncoder();

            assertThat(screen(encoder.encode(around), Calls.holding(secret)).outcome())
                    .as(secret)
                    .isEqualTo(CallOutcome.FAILED);
        }
    }

    @ParameterizedTest
    @CsvSource({"a, ANSWERED", "b, FAILED"})
    void screen_largestBodyFullOfNearMisses_isDecidedByItsLastByte(char last, CallOutcome expected) {
        byte[] body = ("a".repeat(ProviderResponse.MAX_BODY - 1) + last).getBytes(UTF_8);

        assertThat(screen(body, Calls.holding("a".repeat(1023) + "b")).outcome())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            302 | Location          | /next?t=hunter2 | echoed a held secret in a header
            200 | X-Hunter2         | 1               | echoed a held secret in a header
            302 | Location          | /next           | admitted
            200 | Content-Encoding  | ' Identity '    | admitted
            200 | Content-Encoding  | ''              | admitted
            200 | Content-Encoding  | gzip            | compressed
            200 | Content-Encoding  | identity, br    | compressed
            200 | Transfer-Encoding | Chunked         | admitted
            200 | Transfer-Encoding | gzip, chunked   | compressed
            599 | A                 | b               | admitted
            600 | A                 | b               | status is not from 200 to 599
            """)
    void screen_head_isCheckedToo(int status, String name, String value, String expected) {
        ProviderResponse response =
                new ProviderResponse(status, List.of(new Header(name, value)), new byte[] {0x1f, -0x75});

        assertThat(response.screen(Calls.holding("hunter2"), "admitted").reason())
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"65536, 4194304, admitted", "65537, 0, headers exceed 65536", "1, 4194305, body exceeds 4194304"})
    void screen_size_isBounded(int headerText, int body, String expected) {
        ProviderResponse response =
                new ProviderResponse(200, List.of(new Header("a", "v".repeat(headerText - 1))), new byte[body]);

        assertThat(response.screen(Calls.holding("hunter2"), "admitted").reason())
                .contains(expected);
    }

    @Test
    void screen_cleanResponse_keepsOrderAndRepeats() {
        List<Header> headers =
                List.of(new Header("Set-Cookie", "a"), new Header("X", "é"), new Header("Set-Cookie", "b"));

        CallReport report =
                new ProviderResponse(404, headers, new byte[] {'h', 'i'}).screen(Calls.holding("hunter2"), "admitted");

        assertThat(report.reply()).hasToString("""
                {"status":404,"headers":[["set-cookie","a"],["x","é"],["set-cookie","b"]],"body":"aGk="}""");
        assertThat(CallReport.fromJson(report.toJson())).isEqualTo(report);
    }

    private static CallReport screen(byte[] body, HeldValues held) {
        return new ProviderResponse(200, List.of(), body).screen(held, "admitted");
    }
}
