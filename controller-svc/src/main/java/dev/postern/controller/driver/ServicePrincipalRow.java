package dev.postern.controller.driver;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** The token by which one Service knows one Team. */
@Entity
@Table(name = "principals")
class ServicePrincipalRow implements SealedRow {
    @Embeddable
    record Key(String team, String service) {}

    @EmbeddedId
    Key key;

    boolean provisioned;
    Sealed token;

    @Override
    public Object primaryKey() {
        return key;
    }

    @Override
    public Sealed envelope() {
        return token;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array().add("postern-principal").add(key.team()).add(key.service());
    }
}
