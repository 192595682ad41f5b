package dev.postern.controller.passkey;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A signed-in browser, known only by its cookie's hash. */
@Entity
@Table(name = "sessions")
class SessionRow {
    @Id
    String hash;

    String team;
    String passkey;
    Instant expiresAt;

    @Nullable
    Instant provedAt;
}
