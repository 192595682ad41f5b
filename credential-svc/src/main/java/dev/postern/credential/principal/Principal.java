package dev.postern.credential.principal;

import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;

/** A Capsule, as proven by its token when a request began. */
public record Principal(TeamId capsule, Digest tokenHash) {}
