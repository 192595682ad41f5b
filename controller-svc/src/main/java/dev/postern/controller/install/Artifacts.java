package dev.postern.controller.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.team.TeamWrites;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.peer.PolicyClient;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;

/** The artifacts that contract-svc keeps for each Team. */
@Singleton
public final class Artifacts {

    private static final Duration BUILD_TIMEOUT = Duration.ofMinutes(10);
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(1);

    private final Peer contracts;
    private final PolicyClient policies;
    private final TeamWrites writes;

    Artifacts(Peers peers, PolicyClient policies, TeamWrites writes) {
        this.writes = writes;
        this.contracts = peers.named("contract");
        this.policies = policies;
    }

    /** Returns the new artifact's {@code digest} and any {@code warnings}. */
    JsonNode build(TeamId team, String mediaType, byte[] upload) {
        return StrictJson.parse(writes.to(
                contracts, team, contracts.send(HttpMethod.POST, path(team), mediaType, upload, BUILD_TIMEOUT)));
    }

    /** Removes the Team's other artifacts, once they have gone unused for a while. */
    void collect(TeamId team, Set<Digest> keep) {
        ObjectNode request = StrictJson.object()
                .set("keep", StrictJson.strings(keep.stream().map(Digest::value).toList()));
        try {
            contracts
                    .send(HttpMethod.POST, path(team) + "/collection", request)
                    .await()
                    .indefinitely();
        } catch (ProblemException e) {
            // A contract-svc whose manifest or release has no collection removes nothing.
            if (e.status() != 404 && e.status() != 405) {
                throw e;
            }
        }
    }

    /** Asks contract-svc afresh, since what is cached may be a deleted Team's that had the same id. */
    Admitted owned(TeamId team, Digest digest) {
        policies.forget(team, digest);
        return admitted(team, digest);
    }

    public Admitted admitted(TeamId team, Digest digest) {
        return policies.admitted(team, digest).await().indefinitely();
    }

    /** The archive as contract-svc has it. It is not yet verified; the sandbox does that before it unpacks it. */
    public byte[] archive(TeamId team, Digest digest) {
        String path = path(team) + "/" + digest + "/archive";
        return contracts
                .send(HttpMethod.GET, path, "application/octet-stream", new byte[0], DOWNLOAD_TIMEOUT)
                .await()
                .indefinitely();
    }

    private static String path(TeamId team) {
        return "/v1/teams/" + team + "/artifacts";
    }
}
