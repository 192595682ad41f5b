package dev.postern.e2e.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two releases side by side, made by changing what Flyway remembers. */
@UsesSpace
class SchemaUpgradeTest {
    @Test
    void oldReplica_onANewerSchema_starts(Space space) throws SQLException {
        String history = "postern_credential.flyway_schema_history";
        space.update("insert into " + history
                + " values (9999, '9999', 'later', 'SQL', 'V9999__later.sql', 1, 'test', now(), 1, true)");
        try (ServiceProcess replica = space.startReplica(Service.CREDENTIAL, Map.of())) {
            Space.request(replica.url()).get("/healthz").then().statusCode(200);
        } finally {
            space.update("delete from " + history + " where installed_rank = 9999");
        }
    }

    @Test
    void migration_whoseTableIsInUse_givesUpAndLeavesNoTrace(Space space) throws SQLException {
        String history = "postern_contract.flyway_schema_history";
        try (Connection database = space.database();
                Statement statement = database.createStatement()) {
            // The third migration alters the table of artifacts.
            statement.execute("create temporary table forgotten as table " + history + " with no data;"
                    + " with gone as (delete from " + history + " where installed_rank >= 3 returning *)"
                    + " insert into forgotten table gone");
            try {
                statement.execute("begin; lock table postern_contract.artifacts in access share mode");

                assertThat(space.failToStart(Service.CONTRACT, Map.of())).contains("lock timeout");
            } finally {
                statement.execute("rollback");
                // A row left by the failed migration would collide with these.
                statement.execute("insert into " + history + " table forgotten");
            }
        }
    }
}
