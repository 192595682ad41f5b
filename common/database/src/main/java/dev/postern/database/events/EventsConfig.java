package dev.postern.database.events;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Events. Both Services that record them read {@link #brokers}; only the controller connects, and reads the rest. */
@ConfigMapping(prefix = "postern.events")
public interface EventsConfig {
    /** {@code host:port} of one or more Kafka-API brokers. Without any, no event is recorded. */
    Optional<List<String>> brokers();

    /** A SCRAM-SHA-256 user that may manage users, ACLs, quotas and topics. */
    @WithDefault("postern")
    String user();

    /** The file with that user's password. */
    Optional<Path> passwordFile();

    /** Whether to connect to the brokers over TLS. */
    @WithDefault("true")
    boolean tls();

    /** A PEM file with the only authorities that may vouch for a broker. Without one, the system's do. */
    Optional<Path> caFile();

    /** What one Team may write to a broker, and what it may read, each in KiB a second. */
    @WithDefault("1024")
    int teamKibPerSecond();
}
