package dev.postern.controller.grant;

import dev.postern.api.IntegrationView;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.install.Install;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.manifest.Manifest;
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

    private final AdminAddress admin;

    Integrations(Grants grants, AdminAddress admin) {
        this.grants = grants;

        this.admin = admin;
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

    public List<IntegrationView> describe(Install install) {
        return install.policy().manifest().integrationIds().stream()
                .map(id -> grants.describe(declared(install, id)))
                .toList();
    }

    /** A declared Integration, or a grant that an earlier version left. */
    public Grants.Wanted declaredOrUnused(Install install, String id) {
        return unused(install)
                .filter(grant -> grant.id().equals(id))
                .findFirst()
                .orElseGet(() -> declared(install, id));
    }

    /** The grants that are still stored, and good at their providers, although this version does not ask for them. */
    public List<IntegrationView> describeUnused(Install install) {
        return unused(install).map(grants::describe).toList();
    }

    private Stream<Grants.Wanted> unused(Install install) {
        return grants.stored(Grants.Owner.assistant(install.team(), install.assistant())).stream()
                .filter(grant ->
                        install.policy().manifest().integration(grant.id()).isEmpty());
    }

    public boolean isConnected(Install install) {
        return install.policy().manifest().integrationIds().stream()
                .allMatch(id -> USABLE.contains(grants.status(declared(install, id))));
    }

    /** Those of an Action's that only a person can mend. It asks no provider. */
    public List<IntegrationView> unconnected(Install install, ActionContract action) {
        return action.integrations().stream()
                .map(id -> grants.describe(declared(install, id)))
                .filter(grant -> !USABLE.contains(grant.status()))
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

    /** The API has answered 401 to this Integration's token. */
    public void reportRejected(Install install, String id) {
        grants.reportRejected(declared(install, id));
    }
}
