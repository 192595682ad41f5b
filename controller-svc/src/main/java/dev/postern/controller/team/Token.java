package dev.postern.controller.team;

import dev.postern.api.TokenView;
import dev.postern.api.Views;
import java.time.Instant;
import java.util.Optional;

/**
 * A Team's token, without its value.
 *
 * @param usedAt to within a minute
 * @param revision changes when the token is rotated
 */
public record Token(
        String id,
        String role,
        String name,
        Instant issuedAt,
        Optional<Instant> usedAt,
        boolean paused,
        String revision) {
    public TokenView view() {
        return TokenView.of(id, role, Views.time(issuedAt))
                .withName(name)
                .withUsedAt(usedAt.map(Views::time))
                .withPaused(paused);
    }
}
