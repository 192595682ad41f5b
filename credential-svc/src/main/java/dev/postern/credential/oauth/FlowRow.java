package dev.postern.credential.oauth;

import dev.postern.crypto.Identity;
import dev.postern.database.keys.Sealed;
import dev.postern.database.keys.SealedRow;
import dev.postern.spec.json.StrictJson;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** An authorization that a browser has been sent off to give. It is known by its state's hash; the verifier is sealed. */
@Entity
@Table(name = "oauth_flows")
class FlowRow implements SealedRow {
    @Id
    String stateHash;

    GrantKey target;
    String adapter;
    String scopes;
    String browser;
    String redirectUri;
    Instant expiresAt;
    Sealed verifier;

    @Override
    public Object primaryKey() {
        return stateHash;
    }

    @Override
    public Sealed envelope() {
        return verifier;
    }

    @Override
    public Identity identity() {
        return () -> StrictJson.array()
                .add("postern-oauth-flow")
                .add(stateHash)
                .add(target.toJson())
                .add(adapter)
                .add(scopes)
                .add(browser)
                .add(redirectUri);
    }
}
