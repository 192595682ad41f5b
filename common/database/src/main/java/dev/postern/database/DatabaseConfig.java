package dev.postern.database;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.Optional;

/** Where a Service keeps its state. */
@ConfigMapping(prefix = "postern.database")
public interface DatabaseConfig {
    /** The database, as {@code postgresql://host:port/name}. */
    String url();

    /** The Service's own role. It owns the schema of the same name, which PostgreSQL searches first. */
    String role();

    /** The file with that role's password. */
    Path passwordFile();

    /** A PEM file with the authority of the server's certificate. With it, no connection is made without TLS. */
    Optional<Path> caFile();

    /** Whether the certificate must name the URL's host. Cloud SQL's names none, and has an authority for each instance. */
    @WithDefault("true")
    boolean verifyHost();
}
