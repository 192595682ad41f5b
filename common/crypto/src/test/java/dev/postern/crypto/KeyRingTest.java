package dev.postern.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyRingTest {
    private static final String OLD_KEY =
            Base64.getEncoder().encodeToString("o".repeat(32).getBytes(UTF_8));
    private static final String NEW_KEY =
            Base64.getEncoder().encodeToString("n".repeat(32).getBytes(UTF_8));
    private static final Identity OWNER = () -> StrictJson.array().add("note").add(1);
    private static final byte[] VALUE = "hunter2".getBytes(UTF_8);

    private final KeyRing ring = ring("old");

    @Test
    void seal_isAes256GcmAsTheJdkReadsIt() throws Exception {
        Envelope envelope = ring.seal(VALUE, OWNER);

        Cipher jdk = Cipher.getInstance("AES/GCM/NoPadding");
        jdk.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(Base64.getDecoder().decode(OLD_KEY), "AES"),
                new GCMParameterSpec(128, envelope.nonce()));
        jdk.updateAAD("[\"note\",1]".getBytes(UTF_8));
        assertThat(jdk.doFinal(envelope.ciphertext())).isEqualTo(VALUE);
    }

    @Test
    void seal_twice_usesFreshNonces() {
        assertThat(ring.seal(VALUE, OWNER).nonce())
                .isNotEqualTo(ring.seal(VALUE, OWNER).nonce());
    }

    @Test
    void open_afterTheActiveKeyChanged_usesTheEnvelopesKey() {
        Envelope envelope = ring.seal(VALUE, OWNER);

        assertThat(ring("new").open(envelope, OWNER)).isEqualTo(VALUE);
        assertThat(ring("new").seal(VALUE, OWNER).keyId()).isEqualTo("new");
    }

    @Test
    void open_anyBitChanged_fails() {
        Envelope envelope = ring.seal(VALUE, OWNER);
        for (byte[] part : new byte[][] {envelope.nonce(), envelope.ciphertext()}) {
            for (int bit = 0; bit < part.length * 8; bit++) {
                part[bit / 8] ^= (byte) (1 << bit % 8);
                assertUnauthentic(envelope, OWNER);
                part[bit / 8] ^= (byte) (1 << bit % 8);
            }
        }
        assertThat(ring.open(envelope, OWNER)).isEqualTo(VALUE);
    }

    @Test
    void open_otherIdentityKeyOrLength_fails() {
        Envelope envelope = ring.seal(VALUE, OWNER);

        assertUnauthentic(envelope, () -> StrictJson.array().add("note").add(2));
        assertUnauthentic(new Envelope("new", envelope.nonce(), envelope.ciphertext()), OWNER);
        assertUnauthentic(new Envelope("gone", envelope.nonce(), envelope.ciphertext()), OWNER);
        assertUnauthentic(new Envelope("old", new byte[0], envelope.ciphertext()), OWNER);
        assertUnauthentic(new Envelope("old", envelope.nonce(), new byte[3]), OWNER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"active\":\"a\",\"keys\":{}}",
                "{\"active\":\"a\",\"keys\":{\"a\":\"c2hvcnQ=\"}}",
                "{\"active\":\"a\",\"keys\":{\"a\":c2hvcnQ=}}"
            })
    void parse_badFile_isRefusedWithoutQuotingIt(String file) {
        assertThatThrownBy(() -> KeyRing.parse(file.getBytes(UTF_8)))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageNotContaining("c2hvcnQ");
    }

    private void assertUnauthentic(Envelope envelope, Identity identity) {
        assertThatThrownBy(() -> ring.open(envelope, identity)).isInstanceOf(UnauthenticEnvelopeException.class);
    }

    private static KeyRing ring(String active) {
        return KeyRing.parse("{\"active\":\"%s\",\"keys\":{\"old\":\"%s\",\"new\":\"%s\"}}"
                .formatted(active, OLD_KEY, NEW_KEY)
                .getBytes(UTF_8));
    }
}
