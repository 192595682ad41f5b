package dev.postern.audit;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The sealed seed of the chain's key, so that whoever has only the database can sign nothing. */
@Entity
@Table(name = "audit_keys")
class ChainKeyRow implements SealedRow {
    @Id
    String chain;

    Sealed seed;

    @Override
    public Object primaryKey() {
        return chain;
    }

    @Override
    public Sealed envelope() {
        return seed;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array().add("postern-audit-key").add(chain);
    }
}
