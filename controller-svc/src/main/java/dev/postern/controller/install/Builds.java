package dev.postern.controller.install;

import dev.postern.service.access.Admission;
import dev.postern.service.access.Exchange;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Has uploads built by contract-svc. Nothing here installs one. */
@Singleton
public final class Builds {
    private final Artifacts artifacts;
    private final Installs installs;
    private final Admission admission;
    private final Exchange exchange;

    Builds(Artifacts artifacts, Installs installs, Admission admission, Exchange exchange) {
        this.artifacts = artifacts;
        this.installs = installs;
        this.admission = admission;
        this.exchange = exchange;
    }

    public record Built(Digest digest, List<String> warnings) {}

    /** Builds a source package or a submission. */
    public Built build(TeamId team, String mediaType, byte[] upload) {
        installs.collectArtifacts(team, Optional.empty());
        // contract-svc has a share of its builds for each Team.
        admission.endTurn();
        Members built = Members.of(artifacts.build(team, mediaType, upload), "digest", "warnings");
        Digest digest = new Digest(built.text("digest"));
        exchange.about(team + "/" + digest);
        return new Built(digest, built.texts("warnings"));
    }
}
