package dev.postern.controller.passkey;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An enrolment link, or a WebAuthn challenge that has been answered, known only by its hash. */
@Entity
@Table(name = "tickets")
class TicketRow {
    @Id
    String hash;

    String purpose;

    @Nullable
    String team;

    Instant expiresAt;
}
