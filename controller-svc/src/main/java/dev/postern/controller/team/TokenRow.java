package dev.postern.controller.team;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Team's token, known only by its hash. */
@Entity
@Table(name = "tokens")
class TokenRow {
    @Id
    String id;

    String hash;
    String team;
    String role;
    Instant issuedAt;
    boolean paused;

    @Nullable
    String name;

    @Nullable
    Instant usedAt;

    String name() {
        return Objects.requireNonNullElse(name, id);
    }

    boolean isCalled(String idOrName) {
        return id.equals(idOrName) || name().equalsIgnoreCase(idOrName);
    }

    Token describe() {
        return new Token(id, role, name(), issuedAt, Optional.ofNullable(usedAt), paused, Revisions.of(hash));
    }
}
