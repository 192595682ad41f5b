package dev.postern.database.keys;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.Optional;

/** The keys under which a Service seals what it stores. */
@ConfigMapping(prefix = "postern.keys")
public interface KeysConfig {
    /** The key file. Keep it apart from the database and its backups. Needed only by a Service that seals. */
    Optional<Path> file();

    /** A key in OpenBao or Vault that wraps the keys in the key file. */
    Transit transit();

    interface Transit {
        /** Its address, such as {@code https://vault.example.com:8200/v1/transit/keys/postern}. */
        Optional<String> key();

        /** A file with a token that may decrypt with it. Keep it off the disk, such as under {@code /run}. */
        Optional<Path> tokenFile();

        /** A PEM file with the authority of the server's certificate, in place of the system's. */
        Optional<Path> caFile();
    }
}
