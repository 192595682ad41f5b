package dev.postern.credential.r2;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/** Where objects are kept. Only the operator can set either. */
@ConfigMapping(prefix = "postern.r2")
public interface R2Config {
    /** A JSON file with the managed credential's values. It is read for each call, so it can be replaced. */
    Optional<Path> managedCredentialFile();

    /** An S3 server to use in place of every account's R2 address. It must be https, unless it is on loopback. */
    Optional<URI> endpoint();
}
