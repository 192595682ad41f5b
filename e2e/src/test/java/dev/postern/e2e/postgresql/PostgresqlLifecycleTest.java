package dev.postern.e2e.postgresql;

import static dev.postern.e2e.postgresql.Tenants.connect;
import static dev.postern.e2e.postgresql.Tenants.name;
import static dev.postern.e2e.postgresql.Tenants.ok;
import static dev.postern.e2e.postgresql.Tenants.password;
import static dev.postern.e2e.postgresql.Tenants.sql;
import static dev.postern.e2e.postgresql.Tenants.token;
import static dev.postern.e2e.postgresql.Tenants.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.e2e.postgresql.Tenants.Capsule;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.net.URI;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Databases from provision to finalize, also when the server is not as the Service left it. */
@UsesSpace
@ExtendWith(TenantsExtension.class)
class PostgresqlLifecycleTest {
    private final Tenants tenants;
    private final Capsule capsule;

    PostgresqlLifecycleTest(Tenants tenants) {
        this.tenants = tenants;
        this.capsule = tenants.capsule();
    }

    @Test
    void drop_afterProvisioningAgain_withConnectionsOpen_leavesNoRoleOrDatabase() throws Exception {
        List<String> before = tenants.everything();
        URI own = url(capsule.provision());
        URI app = url(capsule.createApp("notes"));
        Capsule again = capsule.withToken(token());
        ok(again.provision());

        try (Connection first = connect(own);
                Connection second = connect(app)) {
            sql(first, "ALTER DATABASE " + name(own) + " IS_TEMPLATE true");
            sql(second, "BEGIN; CREATE TABLE notes (body text)");

            assertThat(ok(again.drop()).<List<String>>path("dropped")).containsExactly(name(app), name(own));
            assertThat(first.isValid(5) || second.isValid(5)).isFalse();
        }
        ok(again.finish());
        assertThat(tenants.everything()).isEqualTo(before);
    }

    @Test
    void retiredCapsule_canOnlyDropAgain_andItsSuccessorHasAnotherPassword() throws Exception {
        URI old = url(capsule.provision());
        ok(capsule.drop());

        assertThat(ok(capsule.drop()).<List<String>>path("dropped")).isEmpty();
        assertThat(List.of(capsule.provision(), capsule.createApp("a"), capsule.dropApp("a")))
                .extracting(Response::statusCode)
                .containsOnly(403);
        ok(capsule.finish());
        ok(capsule.finish());
        ok(capsule.withToken(token()).provision());
        assertThatThrownBy(() -> connect(old)).hasMessageContaining("password authentication failed");
    }

    @Test
    void provision_again_restoresPasswordAndGrants_andKeepsTheData() throws Exception {
        URI own = url(capsule.provision());
        URI app = url(capsule.createApp("a"));
        sql(
                own,
                "CREATE TABLE kept AS SELECT 'row'; GRANT CONNECT ON DATABASE " + name(own)
                        + " TO PUBLIC; ALTER ROLE current_user PASSWORD 'forgotten'");

        ok(capsule.provision());

        assertThat(sql(own, "TABLE kept")).containsExactly("row");
        assertThat(sql(own, "SELECT nspowner::regrole FROM pg_namespace WHERE nspname = 'public'"))
                .containsExactly(name(own));
        assertThatThrownBy(() -> connect(app, name(own))).hasMessageContaining("permission denied");
    }

    @Test
    void dropApp_roleWithGrantsInAnotherDatabase_isStillDropped() throws Exception {
        URI own = url(capsule.provision());
        String app = name(url(capsule.createApp("a")));
        sql(
                own,
                "CREATE TABLE shared AS SELECT 'row'; GRANT SELECT ON shared TO " + app
                        + "; GRANT CONNECT ON DATABASE " + name(own) + " TO " + app
                        + "; ALTER DATABASE " + name(own) + " SET role = " + name(own));

        assertThat(ok(capsule.dropApp("a")).<Object>path("already_absent")).isNull();

        assertThat(tenants.everything()).noneMatch(entry -> entry.contains(app));
        assertThat(sql(own, "TABLE shared")).containsExactly("row");
    }

    @Test
    void unregisteredRoleOrDatabase_isNeitherAdoptedNorDropped() throws Exception {
        Capsule taken = tenants.capsule();
        tenants.sql("CREATE DATABASE " + taken.name());
        ok(capsule.provision());
        tenants.sql("CREATE ROLE " + ok(capsule.dropApp("a")).path("dropped"));
        List<String> before = tenants.everything();

        assertThat(List.of(taken.provision(), capsule.createApp("a"), capsule.dropApp("a")))
                .extracting(Response::statusCode)
                .containsExactly(502, 403, 403);
        assertThat(tenants.everything()).isEqualTo(before);
    }

    @Test
    void registeredDatabase_thatIsGone_isNotSilentlyMadeAgain() throws Exception {
        ok(capsule.provision());
        tenants.sql("DROP DATABASE " + capsule.name() + " WITH (FORCE)");

        assertThat(capsule.provision().statusCode()).isEqualTo(502);
        ok(capsule.drop());
    }

    @Test
    void provision_whoseLastRegistryWriteFails_undoesWhatItMade() throws Exception {
        List<String> before = tenants.everything();
        tenants.sql("ALTER TABLE registry.databases ADD CONSTRAINT broken CHECK (NOT complete) NOT VALID");
        try {
            assertThat(capsule.provision().statusCode()).isEqualTo(500);
        } finally {
            tenants.sql("ALTER TABLE registry.databases DROP CONSTRAINT broken");
        }
        assertThat(tenants.everything()).isEqualTo(before);
    }

    @Test
    void provision_afterOneThatWasInterrupted_finishesTheJob() throws Exception {
        ok(capsule.provision());
        tenants.sql("DROP DATABASE " + capsule.name() + " WITH (FORCE)");
        tenants.sql("UPDATE registry.databases SET complete = false WHERE name = '" + capsule.name() + "'");

        assertThat(sql(url(capsule.provision()), "SELECT current_database()")).containsExactly(capsule.name());
    }

    @Test
    void sharedCatalogs_revealOtherTenantsNames_butNotTheirQueries() throws Exception {
        Capsule other = tenants.capsule();
        URI own = url(capsule.provision());

        try (Connection theirs = connect(url(other.provision()))) {
            sql(theirs, "SELECT 'private'");

            assertThat(sql(own, "SELECT datname FROM pg_database")).contains(other.name());
            assertThat(sql(own, "SELECT query FROM pg_stat_activity WHERE usename = '" + other.name() + "'"))
                    .containsExactly("<insufficient privilege>");
        }
    }

    @Test
    void controller_relaysForTheCaptain_andTeamDeletionLeavesNothing(Space space) throws Exception {
        List<String> before = tenants.everything();
        try (ServiceProcess controller = space.startReplica(Service.CONTROLLER, tenants.service.listing())) {
            Team team = space.newTeam().at(controller.url());
            Team stranger = space.newTeam().at(controller.url());
            String base = "/v1/capsules/" + team.id() + "/drivers/postgresql/databases/";
            Map<String, String> notes = Map.of("app_id", "notes");

            assertThat(List.of(team.brain(), stranger.captain()))
                    .extracting(caller -> caller.post(base + "provision").statusCode())
                    .containsOnly(403);
            URI own = url(team.captain().post(base + "provision"));
            URI app = url(team.captain().body(notes).post(base + "create"));
            assertThat(ok(team.captain().body(notes).post(base + "drop")).<String>path("dropped"))
                    .isEqualTo(name(app));
            assertThat(space.everyRow()).doesNotContain(password(own), password(app));

            try (Connection open = connect(url(team.captain().body(notes).post(base + "create")))) {
                assertThat(space.operator().delete(team.path("")).statusCode())
                        .as("a controller that does not list the Service cannot finish")
                        .isEqualTo(502);
                ok(Space.request(controller.url(), space.operatorToken()).delete(team.path("")));
                assertThat(open.isValid(5)).isFalse();
            }
            assertThat(tenants.everything()).isEqualTo(before);
            assertThat(space.allLogs()).doesNotContain(password(own), password(app), tenants.provisioner);
        }
    }
}
