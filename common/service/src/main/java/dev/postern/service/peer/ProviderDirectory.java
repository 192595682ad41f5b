package dev.postern.service.peer;

import dev.postern.service.problem.ProblemException;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** The Space's OAuth providers. An operator's own are read from credential-svc each time, so a change holds at once. */
@Singleton
public final class ProviderDirectory {
    private final Peer broker;

    ProviderDirectory(Peers peers) {
        this.broker = peers.named("credential");
    }

    /** In the order of {@code ids}. Fails if the Space lacks one of them. */
    public Uni<List<Provider>> named(List<String> ids) {
        return among(ids)
                .map(known -> ids.stream()
                        .map(id -> known.stream()
                                .filter(provider -> provider.id().equals(id))
                                .findFirst()
                                .orElseThrow(() -> unknown(id)))
                        .toList());
    }

    /** Those of {@code ids} that the Space has. */
    public Uni<List<Provider>> among(List<String> ids) {
        List<Provider> builtIn = BuiltInProviders.among(ids);
        return builtIn.size() == ids.size()
                ? Uni.createFrom().item(builtIn)
                : broker.get("/v1/oauth/adapters")
                        .map(answer -> answer.path("adapters")
                                .valueStream()
                                .map(Provider::fromJson)
                                .filter(provider -> ids.contains(provider.id()))
                                .toList());
    }

    /** The providers that a manifest names. Refuses one that the Space lacks, or a scope that it does not allow. */
    public List<Provider> admit(Manifest manifest) {
        List<Provider> providers = named(manifest.integrationIds()).await().indefinitely();
        for (Provider provider : providers) {
            if (!provider.scopes()
                    .containsAll(
                            manifest.integration(provider.id()).orElseThrow().scopes())) {
                throw unknownScope(provider);
            }
        }
        return providers;
    }

    public static ProblemException unknownScope(Provider provider) {
        return new ProblemException(
                422,
                "scope-unknown",
                "The OAuth adapter " + provider.id() + " allows only the scopes " + provider.scopes() + ".");
    }

    /** {@code id} must have been validated. */
    public static ProblemException unknown(String id) {
        return new ProblemException(
                422, "adapter-unknown", "The Space has no OAuth adapter " + id + "; only the operator can add one.");
    }
}
