package dev.postern.builder.dependency;

import dev.postern.spec.value.Secret;
import java.nio.file.Path;
import java.util.Optional;

/** How npm is run. The proxy, the certificates and the directory are those of {@link UvSettings}. */
public record NpmSettings(Optional<Path> program, Optional<Secret> registry) {}
