package dev.postern.controller.team;

import dev.postern.spec.value.TeamId;
import java.util.Optional;

/**
 * A Team as its Captain has set it up.
 *
 * @param locale the language in which requests are shown
 * @param confirmMutating whether a Brain's call to a mutating Action that asks no authorization waits for a person
 */
public record Team(TeamId id, String locale, boolean confirmMutating) {
    public String revision() {
        return Revisions.of(locale, String.valueOf(confirmMutating));
    }

    public void requireRevision(Optional<String> expected) {
        Revisions.require(expected, revision(), "settings-changed", "A setting was changed");
    }
}
