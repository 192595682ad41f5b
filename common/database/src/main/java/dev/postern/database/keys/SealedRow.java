package dev.postern.database.keys;

import dev.postern.crypto.Identity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity with a {@link Sealed} attribute. This is all that {@link Resealer} needs in order to rotate its key. */
public interface SealedRow {
    Object primaryKey();

    @Nullable
    Sealed envelope();

    /** Made from the row's own columns, so that editing one of them fails authentication. */
    Identity identity();

    default byte[] open(Keys keys) {
        return Objects.requireNonNull(envelope()).open(keys, identity());
    }

    /** An entity with several sealed attributes returns the one that has this name. */
    default SealedRow attribute(String name) {
        return this;
    }
}
