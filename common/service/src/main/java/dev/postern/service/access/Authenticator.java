package dev.postern.service.access;

import dev.postern.spec.value.Digest;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

/** Recognises bearers by their hash. It is called on the event loop, so it must not block. */
public interface Authenticator {
    Uni<Optional<Caller>> callerOf(Digest tokenHash);
}
