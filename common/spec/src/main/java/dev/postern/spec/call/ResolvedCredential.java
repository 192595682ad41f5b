package dev.postern.spec.call;

import java.util.Optional;
import java.util.stream.Stream;

/** A credential of any kind, with its value opened. Make one for a single call or frame, and let it go. */
public interface ResolvedCredential {
    /** The {@link dev.postern.spec.manifest.Credential#key} of its declaration. */
    String key();

    /** The same call with this credential in it, or the reason why it cannot be added. */
    Verdict authenticate(Verdict.Admitted call);

    /** The values to screen for: what is stored, what a provider may take it for, and what is derived from it. */
    Stream<String> secrets();

    /** The value as it is sent, scheme included. Empty if it has none. */
    Optional<String> sent();
}
