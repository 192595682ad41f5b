package dev.postern.spec.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.call.Verdict.Admitted;
import dev.postern.spec.call.Verdict.Denied;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeldValuesTest {
    private static final StoredInput KEY = Calls.header("key", "Authorization", "Basic", null);
    private static final StoredInput PROOF = Calls.query("proof", "proof", "key");

    @Test
    void place_schemeAndHmac_givesTheKnownValues() {
        ProviderRequest request = ((Admitted) place(
                        "/a", List.of(KEY, PROOF), Map.of("key", new Secret("salt-42"), "proof", new Secret("pepper"))))
                .request();

        assertThat(request.headers())
                .containsExactly(new Header("Accept", "*/*"), new Header("Authorization", "Basic salt-42"));
        assertThat(request.target())
                .isEqualTo("/a?proof=57afb0198acec944d05656cae963b4b5df2342d1ad2efa1b4980009bdae994f3");
        assertThat(request + " " + request.headers()).doesNotContain("salt-42", "57afb");
    }

    @ParameterizedTest
    @CsvSource({"/a, Az09._~-, /a?k=Az09._~-", "/a?x=%zz, a b+&=*é%7E, /a?x=%zz&k=a%20b%2B%26%3D%2A%C3%A9%257E"})
    void place_query_appendsTheEncodedValue(String target, String value, String expected) {
        Verdict decision = place(target, List.of(Calls.query("key", "k", null)), Map.of("key", new Secret(value)));

        assertThat(((Admitted) decision).request().target()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"canary\r\nX: y", "canary€"})
    void place_valueThatNoHeaderCanCarry_isRefused(String value) {
        assertThat(place("/a", List.of(KEY), Map.of("key", new Secret(value))))
                .isInstanceOfSatisfying(Denied.class, denied -> {
                    assertThat(denied.outcome()).isEqualTo(CallOutcome.REFUSED);
                    assertThat(denied.reason()).contains("Stored Input key").doesNotContain("canary");
                });
    }

    @ParameterizedTest
    @CsvSource({"key, proof", "proof, key"})
    void place_valueRemovedSinceAdmission_isMissing(String kept, String removed) {
        assertThat(place("/a", List.of(PROOF, KEY), Map.of(kept, new Secret("value"))))
                .isEqualTo(new Denied(
                        CallOutcome.CREDENTIAL_MISSING, Effect.READ_ONLY, "Stored Input " + removed + " has no value"));
    }

    private static Verdict place(String target, List<StoredInput> inputs, Map<String, Secret> values) {
        ProviderRequest request =
                FetchFrame.parse(Calls.frame("GET", "https://" + Calls.HOST + target, "Accept", "*/*"));
        return Calls.held(inputs, values)
                .place(new Admitted(request, Effect.READ_ONLY, List.copyOf(inputs), List.of(), "admitted"));
    }
}
