package dev.postern.controller.passkey;

import dev.postern.api.PasskeyView;
import dev.postern.api.Views;
import dev.postern.service.access.Caller;
import dev.postern.spec.value.TeamId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** A Captain's or an approver's passkey. Nothing in it is secret. */
@Entity
@Table(name = "passkeys")
class PasskeyRow {
    @Id
    String id;

    String team;
    String label;
    String role;
    String credentialId;
    byte[] attestation;
    long counter;
    Instant createdAt;
    Instant usedAt;

    PasskeyView view() {
        return PasskeyView.of(id, label, Views.time(createdAt), Views.time(usedAt))
                .withRole(role);
    }

    Passkey passkey() {
        return new Passkey(new TeamId(team), id, role, label);
    }

    boolean isCaptains() {
        return role.equals(Caller.CAPTAIN);
    }
}
