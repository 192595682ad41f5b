package dev.postern.e2e.service;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.EGRESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** egress-svc, with a TLS server that records requests in the place of contract-svc. */
@UsesSpace
class PeerTlsTest {
    @Test
    void token_goesOnlyToAPeerThatTheSpacesAuthorityVouchesForByName(Space space, @TempDir Path directory)
            throws Exception {
        ThrowawayAuthority ours = new ThrowawayAuthority();
        Path caFile = Files.writeString(directory.resolve("services.crt"), ours.pem());
        try (Provider peer = Provider.start(ours.serverContext(List.of("localhost")));
                ServiceProcess egress = space.startReplica(
                        EGRESS,
                        Map.of(
                                "postern.service.peers.contract",
                                "https://localhost:" + peer.port(),
                                "postern.service.ca-file",
                                caFile.toString()))) {
            // The providers' authority is trusted for providers, and must not be for peers.
            peer.present(space.authority().serverContext(List.of("localhost")));
            askForAPolicy(space, egress);
            peer.present(ours.serverContext(List.of("other.example.com")));
            askForAPolicy(space, egress);

            assertThat(peer.connections()).isEqualTo(2);
            assertThat(peer.requests()).isEmpty();

            peer.reset();
            askForAPolicy(space, egress);

            assertThat(peer.requests())
                    .singleElement()
                    .satisfies(request ->
                            assertThat(request.header("authorization")).contains("Bearer " + space.token(EGRESS)));
        }
    }

    private static void askForAPolicy(Space space, ServiceProcess egress) {
        Space.request(egress.url(), space.token(CONTROLLER))
                .body("""
                        {"frame":{},"grant":{"team":"acme","digest":"sha256:%s","action":"look","operation_id":"%s",
                        "authorized":false,"read_only":false,"allow_post":false,"held":[]}}""".formatted("0".repeat(64), UUID.randomUUID()))
                .post("/v1/frames");
    }
}
