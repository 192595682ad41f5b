package dev.postern.contract.artifact;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** How much building one replica takes on, and where dependencies come from. */
@ConfigMapping(prefix = "postern.builds")
public interface BuildConfig {
    /** Builds that run at once. Each may use one sandbox's memory, and hold an artifact three times over. */
    @WithDefault("2")
    int concurrent();

    /** Builds that may wait for their turn. Each holds its upload in memory. */
    @WithDefault("8")
    int waiting();

    /** How long a build waits for its turn. */
    @WithDefault("45s")
    Duration patience();

    /** How many mebibytes of artifacts one Team may have stored. A small artifact counts as one. */
    @WithDefault("2048")
    int teamArtifactsMib();

    /** How long an artifact is kept once nothing refers to it, which is also how long a review can wait for its install. */
    @WithDefault("1h")
    Duration unusedRetention();

    /** {@code postern} (the default) for the SDK that this service carries, or {@code published} for the index's. */
    Optional<String> sdk();

    /** The uv program: a path, or a name to find on the PATH. */
    Optional<String> uv();

    /** An interpreter for uv to start. It does not decide which wheels are chosen. */
    Optional<String> uvPython();

    /** A simple package index, in place of uv's default. */
    Optional<String> indexUrl();

    /** The npm program, for MCP servers from npm. If it does not exist, the one on the PATH is used. */
    Optional<String> npm();

    /** An npm registry, in place of npm's default. */
    Optional<String> npmRegistry();

    /** A proxy for reaching the index and the registry. */
    Optional<String> proxy();

    /** PEM certificates to trust for the index, in place of the system's. */
    Optional<String> caFile();

    /** Where a build keeps its downloads while it runs. */
    Optional<String> cacheDir();
}
