package dev.postern.controller.passkey;

import dev.postern.api.PasskeyView;
import dev.postern.api.Views;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** A Captain's passkey. Nothing in it is secret. */
@Entity
@Table(name = "passkeys")
class PasskeyRow {
    @Id
    String id;

    String team;
    String label;
    String credentialId;
    byte[] attestation;
    long counter;
    Instant createdAt;
    Instant usedAt;

    PasskeyView view() {
        return new PasskeyView(id, label, Views.time(createdAt), Views.time(usedAt));
    }
}
