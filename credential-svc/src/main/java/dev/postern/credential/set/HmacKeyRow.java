package dev.postern.credential.set;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The sealed key of {@link Fingerprints}. */
@Entity
@Table(name = "hmac_keys")
class HmacKeyRow implements SealedRow {
    @Id
    String name;

    Sealed secret;

    @Override
    public Object primaryKey() {
        return name;
    }

    @Override
    public Sealed envelope() {
        return secret;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array().add("postern-hmac-key").add(name);
    }
}
