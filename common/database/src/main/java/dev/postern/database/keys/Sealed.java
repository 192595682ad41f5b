package dev.postern.database.keys;

import dev.postern.crypto.Envelope;
import dev.postern.crypto.Identity;
import jakarta.persistence.Embeddable;

/** An envelope as the three columns of a row. An entity that has one must be a {@link SealedRow}. */
@Embeddable
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sealed(String keyId, byte[] nonce, byte[] ciphertext) {
    public static Sealed of(Keys keys, byte[] plaintext, Identity identity) {
        Envelope envelope = keys.ring().seal(plaintext, identity);
        return new Sealed(envelope.keyId(), envelope.nonce(), envelope.ciphertext());
    }

    public byte[] open(Keys keys, Identity identity) {
        return keys.ring().open(new Envelope(keyId, nonce, ciphertext), identity);
    }

    @Override
    public String toString() {
        return "[sealed]";
    }
}
