package dev.postern.egress.relay;

import dev.postern.outbound.ResolvedConnection;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Percent;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** The host that it names is the reviewed one, and credential-svc gives nothing unless the connection names it too. */
@Singleton
final class ConnectionSource implements CredentialSource {
    private final CredentialReads reads;

    ConnectionSource(CredentialReads reads) {
        this.reads = reads;
    }

    @Override
    public Uni<List<ResolvedCredential>> open(Attempt attempt) {
        List<Uni<ResolvedCredential>> bound =
                attempt.held(true).stream().map(input -> open(attempt, input)).toList();
        return bound.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Uni.join().all(bound).andFailFast();
    }

    private Uni<ResolvedCredential> open(Attempt attempt, StoredInput input) {
        return reads.ask(
                        "/v1/teams/" + attempt.team() + "/connections/"
                                + Percent.encode(
                                        attempt.bindings().reference(input.id()).orElseThrow()) + "/open",
                        StrictJson.object().put("host", input.host()))
                .map(opened -> ResolvedConnection.of(input, opened));
    }
}
