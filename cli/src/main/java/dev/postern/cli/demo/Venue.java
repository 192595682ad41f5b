package dev.postern.cli.demo;

import dev.postern.spec.value.Secret;
import java.net.URI;
import java.nio.file.Path;

/**
 * What a {@link Tour} needs of a Space, wherever that runs.
 *
 * @param home a directory with the Space's secrets, which no Assistant may see
 * @param github what the Space reaches as api.github.com
 */
record Venue(URI url, Secret operatorToken, Path home, StandInGitHub github) {}
