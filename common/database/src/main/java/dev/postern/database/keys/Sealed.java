package dev.postern.database.keys;

import dev.postern.crypto.Envelope;
import dev.postern.crypto.Identity;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import jakarta.persistence.Embeddable;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An envelope as the three columns of a row. An entity that has one must be a {@link SealedRow}. */
@Embeddable
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sealed(String keyId, byte[] nonce, byte[] ciphertext) {
    public static Sealed of(Keys keys, byte[] plaintext, Identity identity) {
        Envelope envelope = keys.ring().seal(plaintext, identity);
        return new Sealed(envelope.keyId(), envelope.nonce(), envelope.ciphertext());
    }

    /** From the columns {@code key_id}, {@code nonce} and {@code ciphertext}. */
    public static Sealed of(Row row) {
        return new Sealed(
                row.getString("key_id"),
                row.getBuffer("nonce").getBytes(),
                row.getBuffer("ciphertext").getBytes());
    }

    /** The values of the three columns for a {@link dev.postern.database.Database#query}, which are null without an envelope. */
    public static List<@Nullable Object> columns(@Nullable Sealed envelope) {
        return envelope == null
                ? Collections.nCopies(3, null)
                : List.of(envelope.keyId, Buffer.buffer(envelope.nonce), Buffer.buffer(envelope.ciphertext));
    }

    public byte[] open(Keys keys, Identity identity) {
        return keys.ring().open(new Envelope(keyId, nonce, ciphertext), identity);
    }

    @Override
    public String toString() {
        return "[sealed]";
    }
}
