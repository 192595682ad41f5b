package dev.postern.controller;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.event.Observes;

/** Stops the controller on a setting that could not work. */
final class SettingsCheck {
    void onStart(@Observes StartupEvent event, ControllerConfig config) {
        require(config.publicUrl().toString().matches("https?://[^/?#@]+/?"), "public-url", "a URL without a path");
        require(config.lease().toSeconds() >= 3, "lease", "at least 3s, since it is renewed each second");
        require(
                config.requestLifetime().map(time -> time.toSeconds() >= 1).orElse(true),
                "request-lifetime",
                "at least 1s");
        require(!config.verifyDelay().isNegative(), "verify-delay", "0s or more");
        require(config.journalRetention().toSeconds() >= 1, "journal-retention", "at least 1s");
        require(config.fileRetention().toSeconds() >= 1, "file-retention", "at least 1s");
        require(config.teamFilesMib() >= 0, "team-files-mib", "0 or more");
        require(config.teamRate() >= 1, "team-rate", "at least 1");
        require(config.teamConcurrency() >= 1, "team-concurrency", "at least 1");
        require(config.teamQueue() >= 0, "team-queue", "0 or more");
        require(config.maxAttempts() >= 1, "max-attempts", "at least 1");
    }

    private static void require(boolean holds, String setting, String expectation) {
        if (!holds) {
            throw new ConfigurationException("postern.controller." + setting + " must be " + expectation);
        }
    }
}
