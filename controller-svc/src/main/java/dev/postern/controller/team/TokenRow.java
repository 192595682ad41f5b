package dev.postern.controller.team;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;

/** A Captain or Brain token, known only by its hash. */
@Entity
@Table(name = "tokens")
class TokenRow {
    @Id
    String id;

    String hash;
    String team;
    String role;
    Instant issuedAt;

    Token describe() {
        return new Token(id, role, issuedAt, Revisions.of(hash));
    }
}
