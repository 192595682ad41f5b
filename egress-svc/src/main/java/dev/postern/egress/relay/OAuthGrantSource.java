package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.call.ResolvedGrant;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** Gives no token unless the grant is for this very host, and for the scopes that the Captain reviewed. */
@Singleton
final class OAuthGrantSource implements CredentialSource {
    private final CredentialReads reads;

    OAuthGrantSource(CredentialReads reads) {
        this.reads = reads;
    }

    @Override
    public Uni<List<ResolvedCredential>> open(Attempt attempt) {
        List<Uni<ResolvedCredential>> grants = attempt.policy().integrations().stream()
                .map(provider -> open(attempt, provider))
                .toList();
        return grants.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Uni.join().all(grants).andFailFast();
    }

    private Uni<ResolvedCredential> open(Attempt attempt, Provider provider) {
        JsonNode request = StrictJson.object()
                .put("api_host", provider.host())
                .set(
                        "scopes",
                        StrictJson.strings(attempt.manifest()
                                .integration(provider.id())
                                .orElseThrow()
                                .scopes()));
        return reads.ask(
                        "/v1/teams/%s/grants/assistant/%s/%s/open"
                                .formatted(attempt.team(), attempt.assistant(), provider.id()),
                        request)
                .map(answer -> new ResolvedGrant(
                        provider,
                        Members.of(answer, "access_token")
                                .optionalText("access_token")
                                .map(Secret::new)));
    }
}
