package dev.postern.controller.assistant;

import dev.postern.api.InstallView;
import dev.postern.api.StoredInputListView;
import dev.postern.controller.grant.Grants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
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

    public void uninstall(TeamId team, String assistant, Basis basis) {
        installs.requireBasis(team, assistant, basis);
        // Secrets go first, so that a failure cannot leave them behind with no Assistant to show them.
        storedInputs.purge(team, assistant);
        grants.purge(Grants.Owner.assistant(team, assistant));
        suspensions.clear(team, assistant, Optional.empty());
        installs.remove(team, assistant);
    }
}
