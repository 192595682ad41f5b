package dev.postern.controller.team;

import dev.postern.api.TokenView;
import dev.postern.api.Views;
import java.time.Instant;

/**
 * A Team's token, without its value.
 *
 * @param revision changes when the token is rotated
 */
public record Token(String id, String role, Instant issuedAt, String revision) {
    public TokenView view() {
        return new TokenView(id, role, Views.time(issuedAt));
    }
}
