package dev.postern.service;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The settings that every Service has. */
@ConfigMapping(prefix = "postern.service")
public interface ServiceConfig {
    /** A file to use in place of the built-in {@code shimpz.driver.toml}. */
    Optional<Path> manifest();

    /** A file to use in place of the built-in credential form. */
    Optional<Path> form();

    /** The file with this Service's own bearer token. Needed only by a Service that calls another. */
    Optional<Path> tokenFile();

    /** A directory of {@code <caller>.sha256} files, each with one token hash a line, so that tokens can overlap. */
    Path callersDir();

    /** The file that audit records are appended to. Without one they go to standard output. */
    Optional<Path> auditFile();

    /** The base URL of each Service that this one calls, by name. */
    Map<String, URI> peers();

    /** A PEM file with the only authorities that may vouch for another Service's certificate. */
    Optional<Path> caFile();

    /** An OpenTelemetry collector that takes OTLP over HTTP, such as {@code http://collector:4318}. */
    Optional<URI> tracesEndpoint();
}
