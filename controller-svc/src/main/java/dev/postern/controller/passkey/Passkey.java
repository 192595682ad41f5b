package dev.postern.controller.passkey;

import dev.postern.service.access.Caller;
import dev.postern.spec.value.TeamId;
import java.util.Optional;

/** A passkey that has just proved itself. Its holder's acts are attributed to its {@code id} and {@code name}. */
public record Passkey(TeamId team, String id, String role, String name) {
    public Caller caller(Optional<TeamId> confinedTo) {
        return new Caller(role, id, confinedTo, name);
    }
}
