package dev.postern.controller.team;

import dev.postern.api.SettingsView;
import dev.postern.spec.text.Times;
import dev.postern.spec.value.TeamId;
import java.time.Duration;
import java.util.Optional;

/**
 * A Team as its Captain has set it up.
 *
 * @param locale the language in which requests are shown
 * @param confirmMutating whether an agent's write waits for a person when no rule decides
 * @param requestLifetime how long its requests wait; absent for the Space's default
 * @param keepInputs whether the record of an operation holds its input and what it sent
 */
public record Team(
        TeamId id,
        String locale,
        boolean confirmMutating,
        Optional<Duration> requestLifetime,
        boolean keepInputs,
        boolean paused) {
    static final String DEFAULT_LIFETIME = "default";

    public SettingsView view() {
        return SettingsView.of(locale, confirmMutating)
                .withRequestLifetime(requestLifetime.map(Times::text).orElse(DEFAULT_LIFETIME))
                .withKeepInputs(keepInputs)
                .withPaused(paused);
    }

    public String revision() {
        return Revisions.of(view().withPaused(false).toJson().toString());
    }

    public void requireRevision(Optional<String> expected) {
        Revisions.require(expected, revision(), "settings-changed", "A setting was changed");
    }
}
