package dev.postern.controller.file;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An uploaded file, or a provider's reply. What is sealed is its {@link FileView} as one line of JSON, and then its bytes. */
@Entity
@Table(name = "files")
class FileRow implements SealedRow {
    @Id
    String id;

    String team;
    int size;
    Sealed content;
    Instant expiresAt;

    /** For a provider's reply, the id of the caller that it came to. */
    @Nullable
    String reader;

    @Override
    public Identity identity() {
        return () -> StrictJson.array().add("postern-file").add(team).add(id);
    }

    @Override
    public Object primaryKey() {
        return id;
    }

    @Override
    public Sealed envelope() {
        return content;
    }
}
