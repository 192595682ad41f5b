package dev.postern.egress.relay;

import dev.postern.spec.call.ResolvedCredential;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** Opens one kind of credential. Every bean of this type is asked for each call, and keeps nothing. */
interface CredentialSource {
    Uni<List<ResolvedCredential>> open(Attempt attempt);
}
