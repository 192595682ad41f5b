package dev.postern.controller;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The controller's own settings. Rates, queues and attempts are counted by each replica for itself. */
@ConfigMapping(prefix = "postern.controller")
public interface ControllerConfig {
    /** Where people and agents reach this Space. Every link that the controller gives out starts with it. */
    @WithDefault("http://localhost:8080")
    URI publicUrl();

    /** How long a request stays open, unless its Team has chosen. The default is 24h for a confirmation, and 5m for an Action's own question. */
    Optional<Duration> requestLifetime();

    /** How long an access token lasts that an MCP client gets with OAuth. */
    @WithDefault("15m")
    Duration accessTokenLifetime();

    /** How long a replica may be silent before another settles the operations that it was running. */
    @WithDefault("10s")
    Duration lease();

    /** How long a provider is given to finish a write before a verifier is asked about it. */
    @WithDefault("30s")
    Duration verifyDelay();

    /** How long a settled operation, and with it its idempotency key, is kept. An uncertain one stays until resolved. */
    @WithDefault("30d")
    Duration journalRetention();

    /** How long an uploaded file is kept. */
    @WithDefault("24h")
    Duration fileRetention();

    /** How many mebibytes of files one Team may have stored. */
    @WithDefault("256")
    int teamFilesMib();

    /** Invocations and uploads a second for one Team, which may save up two seconds' worth. */
    @WithDefault("50")
    int teamRate();

    /** Attempts of one Team that run at once. */
    @WithDefault("4")
    int teamConcurrency();

    /** Further calls of one Team that may wait. */
    @WithDefault("64")
    int teamQueue();

    /** Attempts that run at once in all. Teams take turns at them. */
    @WithDefault("16")
    int maxAttempts();

    /** The Services that Captains can reach, each under the id in its manifest. */
    Map<String, ListedService> services();

    interface ListedService {
        /** The Service's base URL. */
        URI url();

        /** The file with the provisioner token that this Service knows. */
        Path tokenFile();

        /** Where the Service serves its manifest. */
        @WithDefault("/v1/driver")
        String metadataPath();
    }
}
