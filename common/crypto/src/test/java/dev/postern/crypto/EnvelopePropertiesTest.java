package dev.postern.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.spec.json.StrictJson;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EnvelopePropertiesTest {
    private final KeyRing ring = KeyRing.parse(KeyRing.generate());

    @Property(seed = "7083", tries = 500)
    void envelope_opensUnderItsOwnIdentityAlone(@ForAll byte[] plaintext, @ForAll String team, @ForAll String id) {
        Envelope envelope = ring.seal(plaintext, identity(team + "x", id));

        assertThat(ring.open(envelope, identity(team + "x", id))).isEqualTo(plaintext);
        assertThatThrownBy(() -> ring.open(envelope, identity(team, "x" + id)))
                .isInstanceOf(UnauthenticEnvelopeException.class);
    }

    @Property(seed = "7083", tries = 500)
    void envelope_withAnyBitFlipped_doesNotOpen(@ForAll byte[] plaintext, @ForAll int bit, @ForAll boolean inNonce) {
        Envelope envelope = ring.seal(plaintext, identity("a", "b"));
        byte[] nonce = envelope.nonce().clone();
        byte[] ciphertext = envelope.ciphertext().clone();
        byte[] changed = inNonce ? nonce : ciphertext;
        changed[Math.floorMod(bit >> 3, changed.length)] ^= (byte) (1 << (bit & 7));

        assertThatThrownBy(() -> ring.open(new Envelope(envelope.keyId(), nonce, ciphertext), identity("a", "b")))
                .isInstanceOf(UnauthenticEnvelopeException.class);
    }

    @Property(seed = "7083", tries = 500)
    void envelope_cutAnywhere_doesNotOpen(@ForAll byte[] plaintext, @ForAll int at) {
        Envelope envelope = ring.seal(plaintext, identity("a", "b"));
        byte[] cut = Arrays.copyOf(envelope.ciphertext(), Math.floorMod(at, envelope.ciphertext().length));

        assertThatThrownBy(() -> ring.open(new Envelope(envelope.keyId(), envelope.nonce(), cut), identity("a", "b")))
                .isInstanceOf(UnauthenticEnvelopeException.class);
    }

    private static Identity identity(String team, String id) {
        return () -> StrictJson.array().add(team).add(id);
    }
}
