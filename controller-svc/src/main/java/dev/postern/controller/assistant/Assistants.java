package dev.postern.controller.assistant;

import dev.postern.api.InstallView;
import dev.postern.api.StoredInputListView;
import dev.postern.api.UninstalledView;
import dev.postern.api.Views;
import dev.postern.controller.grant.Grants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** An installed Assistant together with what is stored for it. */
@Singleton
public final class Assistants {
    private final Installs installs;
    private final StoredInputs storedInputs;
    private final Integrations integrations;
    private final Grants grants;
    private final Suspensions suspensions;

    Assistants(
            Installs installs,
            StoredInputs storedInputs,
            Integrations integrations,
            Grants grants,
            Suspensions suspensions) {
        this.installs = installs;
        this.storedInputs = storedInputs;
        this.integrations = integrations;
        this.grants = grants;
        this.suspensions = suspensions;
    }

    public InstallView describe(Install install) {
        StoredInputListView inputs = storedInputs.describe(install);
        return installs.describe(install, inputs.storedInputs())
                .withUnusedStoredInputs(inputs.unusedStoredInputs())
                .withUnusedIntegrations(integrations.describeUnused(install))
                .withSuspended(suspensions.of(install.team(), install.assistant()));
    }

    public void requireRevision(Install install, String revision) {
        installs.requireBasis(install.team(), install.assistant(), Basis.revision(revision));
    }

    public UninstalledView uninstall(TeamId team, String assistant, Basis basis) {
        installs.requireBasis(team, assistant, basis);
        // Secrets go first, so that a failure cannot leave them behind with no Assistant to show them.
        storedInputs.purge(team, assistant);
        List<String> warnings = grants.purge(Grants.Owner.assistant(team, assistant)).stream()
                .map(id -> "The grant at " + id
                        + " is deleted here, but the provider did not confirm that it is revoked. Revoke it there.")
                .toList();
        suspensions.clear(team, assistant, Optional.empty());
        installs.remove(team, assistant);
        return UninstalledView.of(assistant, "uninstalled").withWarnings(Views.unlessEmpty(warnings));
    }
}
