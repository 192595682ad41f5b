package dev.postern.controller.install;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.grant.Grants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Grammar;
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

    public ObjectNode describe(Install install) {
        List<InstallRow> history = installs.history(install.team(), install.assistant());
        ObjectNode json = StrictJson.object()
                .put("assistant", install.assistant())
                .put("name", install.policy().manifest().name())
                .put("version", install.policy().manifest().version())
                .put("digest", install.digest().value())
                .put("revision", Basis.revisionOf(history));
        json.set("narrowing", install.narrowing().toJson());
        json.set(
                "earlier",
                StrictJson.strings(
                        history.stream().skip(1).map(row -> row.digest).toList()));
        history.stream()
                .skip(1)
                .findFirst()
                .ifPresent(row -> json.set("earlier_narrowing", row.approved().toJson()));
        json.setAll(storedInputs.describe(install));
        json.set("unused_integrations", integrations.describeUnused(install));
        return json.set("suspended", StrictJson.strings(suspensions.of(install.team(), install.assistant())));
    }

    public void requireRevision(Install install, String revision) {
        Basis.revision(revision).require(installs.history(install.team(), install.assistant()), Optional.empty());
    }

    public void uninstall(TeamId team, String assistant, Basis basis) {
        if (!Grammar.isId(assistant)) {
            throw Installs.notInstalled();
        }
        basis.require(installs.history(team, assistant), Optional.empty());
        // Secrets go first, so that a failure cannot leave them behind with no Assistant to show them.
        storedInputs.purge(team, assistant);
        grants.purge(Grants.Owner.assistant(team, assistant));
        suspensions.clear(team, assistant, Optional.empty());
        if (!installs.remove(team, assistant)) {
            throw Installs.notInstalled();
        }
    }
}
