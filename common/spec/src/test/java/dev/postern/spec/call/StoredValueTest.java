package dev.postern.spec.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StoredValueTest {
    private static final String TOKEN = "tok_0123456789abcdef";
    private static final StoredInput BEARER = Calls.header("key", "Authorization", "Bearer", null);
    private static final StoredInput BARE = Calls.header("key", "Authorization", null, null);

    static Stream<String> pasted() {
        return Stream.of(
                        "%s",
                        "%s ",
                        " %s\r\n",
                        "\ufeff%s\n",
                        "\u200b%s\u00a0",
                        "\t%s\u2060",
                        "Bearer %s",
                        "bearer\u00a0 %s ",
                        "Bearer Bearer %s",
                        "Authorization: Bearer %s")
                .map(form -> form.formatted(TOKEN));
    }

    @ParameterizedTest
    @MethodSource("pasted")
    void of_whatPastingAdds_isDropped(String pasted) {
        StoredValue value = StoredValue.of(BEARER, new Secret(pasted));

        assertThat(value.secret().reveal()).isEqualTo(TOKEN);
        assertThat(value.fault()).isEmpty();
        assertThat(value.warnings()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pasted")
    void valueStoredAsPasted_isScreenedInItsBareForm(String stored) {
        HeldValues held = Calls.holding(stored);

        assertThat(new EchoScan(held).hits(("{\"error\":\"" + TOKEN + "\"}").getBytes(UTF_8)))
                .isTrue();
        assertThat(FrameScreen.screen(StrictJson.object().put("text", TOKEN), held)
                        .found())
                .containsExactly("key");
        assertThat(held.placedValues()).containsExactly("Bearer " + TOKEN);
    }

    @Test
    void valueWithASchemeOfItsOwn_isSentWhole_andScreenedWithoutIt() {
        HeldValues held = Calls.held(List.of(BARE), Map.of("key", new Secret("token " + TOKEN)));

        assertThat(held.placedValues()).containsExactly("token " + TOKEN);
        assertThat(new EchoScan(held).hits(TOKEN.getBytes(UTF_8))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"Bearer1234567890abcdef", "two words and some more"})
    void of_textThatOnlyLooksAdded_isKept(String pasted) {
        assertThat(StoredValue.of(BEARER, new Secret(pasted)).secret().reveal()).isEqualTo(pasted);
    }

    @ParameterizedTest
    @CsvSource({
        "' ', is empty",
        "'Bearer ', is empty",
        "can\u200bary, cannot carry",
        "“canary”, cannot carry",
        "'can\nary', line breaks"
    })
    void fault_valueThatCannotBeSent_isNamed(String pasted, String fault) {
        assertThat(StoredValue.of(BEARER, new Secret(pasted)).fault().orElseThrow())
                .contains(fault)
                .doesNotContain("ary");
    }

    @Test
    void fault_queryValue_mayHaveAnyLetters() {
        assertThat(StoredValue.of(Calls.query("key", "k", null), new Secret("ключ"))
                        .fault())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"15, 1", "16, 0"})
    void warnings_areForShortValues(int length, int warnings) {
        assertThat(StoredValue.of(BEARER, new Secret("Bearer " + "x".repeat(length)))
                        .warnings())
                .hasSize(warnings);
    }
}
