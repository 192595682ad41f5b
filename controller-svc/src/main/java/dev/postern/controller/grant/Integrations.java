package dev.postern.controller.grant;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.install.Install;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An install's OAuth Integrations. */
@Singleton
public final class Integrations {
    private static final Set<String> USABLE = Set.of("connected", "refresh-required");

    private final Grants grants;
    private final ProviderDirectory directory;
    private final AdminAddress admin;

    Integrations(Grants grants, ProviderDirectory directory, AdminAddress admin) {
        this.grants = grants;
        this.directory = directory;
        this.admin = admin;
    }

    /** The providers that a manifest names. Refuses one that the Space lacks, or a scope that it does not allow. */
    public List<Provider> admit(Manifest manifest) {
        List<Provider> providers = directory.named(ids(manifest)).await().indefinitely();
        for (Provider provider : providers) {
            if (!provider.scopes()
                    .containsAll(
                            manifest.integration(provider.id()).orElseThrow().scopes())) {
                throw ProviderDirectory.unknownScope(provider);
            }
        }
        return providers;
    }

    /** Those of a manifest's providers that the Space still has. */
    public List<Provider> providers(Manifest manifest) {
        return directory.among(ids(manifest)).await().indefinitely();
    }

    public Grants.Wanted declared(Install install, String id) {
        Manifest.Integration integration = install.policy()
                .manifest()
                .integration(id)
                .orElseThrow(() -> new ProblemException(
                        404, "integration-not-found", "The Assistant declares no such Integration."));
        return new Grants.Wanted(
                Grants.Owner.assistant(install.team(), install.assistant()), id, id, integration.scopes());
    }

    public ArrayNode describe(Install install) {
        return StrictJson.array()
                .addAll(ids(install.policy().manifest()).stream()
                        .map(id -> grants.describe(declared(install, id)))
                        .toList());
    }

    /** A declared Integration, or a grant that an earlier version left. */
    public Grants.Wanted declaredOrUnused(Install install, String id) {
        return unused(install)
                .filter(grant -> grant.id().equals(id))
                .findFirst()
                .orElseGet(() -> declared(install, id));
    }

    /** The grants that are still stored, and good at their providers, although this version does not ask for them. */
    public ArrayNode describeUnused(Install install) {
        return StrictJson.array().addAll(unused(install).map(grants::describe).toList());
    }

    private Stream<Grants.Wanted> unused(Install install) {
        return grants.stored(Grants.Owner.assistant(install.team(), install.assistant())).stream()
                .filter(grant ->
                        install.policy().manifest().integration(grant.id()).isEmpty());
    }

    public boolean isConnected(Install install) {
        return ids(install.policy().manifest()).stream()
                .allMatch(id -> USABLE.contains(grants.status(declared(install, id))));
    }

    /** Those of an Action's that only a person can mend. It asks no provider. */
    public List<ObjectNode> unconnected(Install install, ActionContract action) {
        return action.integrations().stream()
                .map(id -> grants.describe(declared(install, id)))
                .filter(grant -> !USABLE.contains(grant.path("status").asText()))
                .toList();
    }

    /** Renews what is about to expire. Returns the refusal of an attempt, if an Integration needs a person. */
    public Optional<ProblemException> prepare(Install install, ActionContract action) {
        for (String id : action.integrations()) {
            Grants.Wanted wanted = declared(install, id);
            String status = grants.status(wanted);
            if (!USABLE.contains(status.equals("refresh-required") ? grants.refresh(wanted, false) : status)) {
                return Optional.of(new ProblemException(
                        428,
                        "integration-missing",
                        "The Action needs the Integration " + id + ", which the Captain connects at "
                                + admin.of(install.team(), "/assistants/" + install.assistant()) + "."));
            }
        }
        return Optional.empty();
    }

    public void require(Install install, ActionContract action) {
        prepare(install, action).ifPresent(refusal -> {
            throw refusal;
        });
    }

    private static List<String> ids(Manifest manifest) {
        return manifest.integrations().stream().map(Manifest.Integration::id).toList();
    }
}
