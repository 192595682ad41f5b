package dev.postern.credential.input;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import io.vertx.sqlclient.Row;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A Stored Input's row. After removal it keeps only its generation. */
@Entity
@Table(name = "stored_inputs")
class SealedInput implements SealedRow {
    @EmbeddedId
    InputKey key;

    String host;
    long generation;

    @Nullable
    Sealed secret;

    static SealedInput of(InputOwner owner, Row row) {
        SealedInput input = new SealedInput();
        input.key = InputKey.of(owner, row.getString("id"));
        input.host = row.getString("host");
        input.generation = row.getLong("generation");
        input.secret = Sealed.of(row);
        return input;
    }

    boolean isHeld() {
        return secret != null;
    }

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public @Nullable Sealed envelope() {
        return secret;
    }

    @Override
    public Identity identity() {
        return new InputIdentity(key, host, generation);
    }
}
