package dev.postern.controller.factor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;

/** An enrolled factor, and the count of tries since it last passed. */
@Entity
@Table(name = "factors")
class FactorRow implements SealedRow {
    @Embeddable
    record Key(String team, String kind) implements Identity {
        @Override
        public ArrayNode associatedData() {
            return StrictJson.array().add("postern-factor").add(team).add(kind);
        }
    }

    @EmbeddedId
    Key key;

    Sealed kept;
    int failures;
    Instant triedAt;
    long lastStep;

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public Sealed envelope() {
        return kept;
    }

    @Override
    public Identity identity() {
        return key;
    }
}
