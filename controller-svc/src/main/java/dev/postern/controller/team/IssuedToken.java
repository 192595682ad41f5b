package dev.postern.controller.team;

import dev.postern.api.IssuedTokenView;
import dev.postern.api.Views;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.time.Instant;
import java.util.Optional;

/** A token at the one moment when its value is known. */
public record IssuedToken(TokenRow row, Secret value) {
    static IssuedToken of(TeamId team, String role, Optional<String> name) {
        TokenRow row = new TokenRow();
        row.id = role + "-" + Secret.randomToken().reveal().substring(0, 12);
        row.team = team.value();
        row.role = role;
        row.name = name.orElse(null);
        return renewing(row);
    }

    /** Gives a row a new value. */
    static IssuedToken renewing(TokenRow row) {
        Secret value = Secret.randomToken();
        row.hash = value.digest().hex();
        row.issuedAt = Instant.now();
        return new IssuedToken(row, value);
    }

    public String id() {
        return row.id;
    }

    public IssuedTokenView view() {
        return IssuedTokenView.of(row.id, row.role, Views.time(row.issuedAt), value.reveal())
                .withName(row.name());
    }
}
