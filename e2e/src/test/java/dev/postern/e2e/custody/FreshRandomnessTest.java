package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A generator frozen into a native image would begin every process with the same bytes. */
@UsesSpace
@EnabledIfEnvironmentVariable(
        named = "POSTERN_NATIVE",
        matches = ".+",
        disabledReason = "only a native executable can have this fault, so ./postern test --native runs it")
class FreshRandomnessTest {
    private final Space space;

    FreshRandomnessTest(Space space) {
        this.space = space;
    }

    @Test
    void credentialService_twoStarts_sealWithDifferentNonces() throws SQLException {
        assertThat(firstNonce()).hasSize(12).isNotEqualTo(firstNonce());
    }

    @Test
    void controller_twoStarts_issueDifferentTokens() {
        assertThat(firstToken()).hasSize(64).isNotEqualTo(firstToken());
    }

    private byte[] firstNonce() throws SQLException {
        String team = space.newTeamId();
        try (ServiceProcess fresh = space.startReplica(CREDENTIAL, Map.of());
                Connection database = space.database();
                PreparedStatement query = database.prepareStatement(
                        "select nonce from postern_credential.stored_inputs where team = ?")) {
            Space.request(fresh.url(), space.token(CONTROLLER))
                    .body(Map.of("host", "api.example.com", "value", "the same value"))
                    .put("/v1/teams/" + team + "/assistants/desk/stored-inputs/key")
                    .then()
                    .statusCode(200);
            query.setString(1, team);
            try (ResultSet row = query.executeQuery()) {
                assertThat(row.next()).isTrue();
                return row.getBytes(1);
            }
        }
    }

    private String firstToken() {
        try (ServiceProcess fresh = space.startReplica(CONTROLLER, Map.of())) {
            return Space.request(fresh.url(), space.operatorToken())
                    .body(Map.of("team", space.newTeamId()))
                    .post("/v1/teams")
                    .path("captain_token");
        }
    }
}
