package dev.postern.e2e.oauth;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.ServiceProcess;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refreshing, against a provider whose refresh tokens work once and which ends a grant whose token is used again. */
class RefreshTest extends OAuthSuite {
    RefreshTest(Space space) {
        super(space);
    }

    @Test
    void fiftyCallsOnTwoReplicas_refreshOnce() {
        try (ServiceProcess broker = space.startReplica(CREDENTIAL, Map.of());
                ServiceProcess controller = space.startReplica(
                        CONTROLLER,
                        Map.of("postern.service.peers.credential", broker.url().toString()))) {
            connectFor(50);
            List<Team> replicas = List.of(team, team.at(controller.url()));

            assertThat(Concurrently.run(
                            50,
                            n -> Notebook.read(replicas.get(n % 2), "/notes/7").statusCode()))
                    .containsOnly(200);
        }
        assertThat(provider.refreshes()).isEqualTo(1);
        assertThat(space.provider().requests())
                .hasSize(50)
                .map(request -> request.header("authorization").orElseThrow().substring("Bearer ".length()))
                .containsOnly(provider.secrets()[4]);
        assertThat(provider.live()).contains(provider.secrets()[4], provider.secrets()[5]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"503", "hang"})
    void providerFailing_keepsTheGrantAndFreesTheLock(String fault) {
        connectFor(1);
        provider.fault(fault);

        assertThat(Concurrently.run(2, n -> Notebook.read(team, "/notes/7").<String>path("code")))
                .containsOnly("provider-failed");
        assertThat(Notebook.status(team)).isEqualTo("refresh-required");
        provider.fault("");
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(200);
        assertThat(provider.refreshes()).isEqualTo(1);
    }

    @Test
    void providerFailing_whileTheTokenStillLasts_failsNoCall() {
        connectFor(60);
        provider.fault("503");

        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(200);
    }

    @Test
    void leaseOfADeadReplica_runsOut() throws SQLException {
        connectFor(1);
        space.update(
                "update postern_credential.oauth_grants set lease = gen_random_uuid(), lease_ends = now() where team = '"
                        + team.id() + "'");

        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(200);
    }

    @Test
    void refreshTokenRefused_asksForANewConnectionAndIsNotTriedAgain() {
        connectFor(50);
        provider.end(provider.secrets()[3]);

        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(428);
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(428);
        assertThat(provider.refreshes()).isEqualTo(1);
        connect();
        assertThat(Notebook.read(team, "/notes/7").statusCode()).isEqualTo(200);
    }

    @Test
    void tokenWithoutAnExpiry_isRenewedAfterA401() {
        provider.fault("no-expiry");
        connect();
        space.provider().on("/notes/expired", Reply.json(401, "{}"));
        Notebook.read(team, "/notes/expired");
        Notebook.read(team, "/notes/7");
        Notebook.read(team, "/notes/7");
        assertThat(provider.refreshes()).isEqualTo(1);
        assertThat(space.provider().requests().get(1).header("authorization"))
                .hasValue("Bearer " + provider.secrets()[4]);
    }

    /** The provider's record is then the code, the verifier, the access token and the refresh token. */
    private void connectFor(int seconds) {
        provider.lifetime(seconds);
        connect();
        provider.lifetime(3600);
    }
}
