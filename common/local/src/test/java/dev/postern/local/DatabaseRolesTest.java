package dev.postern.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script on a real server, run by an administrator such as a managed database gives: not a superuser. */
class DatabaseRolesTest {
    private static final String ADMINISTRATOR = "administrator";

    @TempDir
    static Path directory;

    private static Postgres server;
    private static int port;

    @BeforeAll
    static void start() throws Exception {
        Home home = newHome("server");
        port = Ports.free().database();
        server = new Postgres(
                home, PostgresBinaries.unpackInto(Installation.current().tools()), port);
        server.awaitReady();
        try (Connection connection = server.connect("postgres");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE ROLE administrator LOGIN CREATEROLE CREATEDB PASSWORD 'administrator'");
        }
    }

    @AfterAll
    static void stop() {
        server.stop();
    }

    @Test
    void script_runTwice_givesEachRoleItsOwnSchemaAndNoOther() throws Exception {
        Home home = newSpace("my-space", "My-Data");
        String script = DatabaseRoles.script(home, "my-space", "My-Data");
        administer("My-Data", script);

        assertThat(script).doesNotContain(password(home, Service.CONTRACT)).contains("SCRAM-SHA-256$");
        for (Service service : new Service[] {Service.CONTROLLER, Service.CONTRACT, Service.CREDENTIAL}) {
            String role = "my-space_" + service.id();
            execute("My-Data", role, password(home, service), "CREATE TABLE own ()");
            // As a backup does.
            administer("My-Data", "TABLE \"" + role + "\".own");
        }
        for (String sql : new String[] {"TABLE \"my-space_credential\".own", "CREATE TABLE public.other ()"}) {
            assertThatThrownBy(() -> execute("My-Data", "my-space_contract", password(home, Service.CONTRACT), sql))
                    .hasMessageContaining("permission denied");
        }
    }

    @Test
    void script_secondSpaceOnTheServer_cannotEnterTheFirstOrTakeItsRoles() throws Exception {
        Home first = newSpace("first", "first");
        Home second = newSpace("second", "second");

        assertThatThrownBy(() -> execute("first", "second_contract", password(second, Service.CONTRACT), "SELECT"))
                .hasMessageContaining("permission denied for database");
        assertThatThrownBy(() -> administer("second", DatabaseRoles.script(second, "first", "second")))
                .hasMessageContaining("the role first_controller exists");
        execute("first", "first_controller", password(first, Service.CONTROLLER), "SELECT");
    }

    @Test
    void script_withPlainPasswords_letsEachRoleIn() throws Exception {
        Home home = newHome("plain");
        String script = DatabaseRoles.script(home, "plain", "plain", true);
        administer("postgres", "CREATE DATABASE plain");
        administer("plain", script);
        assertThat(script).doesNotContain("SCRAM");
        execute("plain", "plain_contract", password(home, Service.CONTRACT), "SELECT");
    }

    @Test
    void script_wrongDatabaseOrNotItsOwner_isRefused() throws Exception {
        Home home = newHome("misplaced");

        assertThatThrownBy(() -> administer("postgres", DatabaseRoles.script(home, "misplaced", "elsewhere")))
                .hasMessageContaining("connect to the database elsewhere");
        assertThatThrownBy(() -> administer("postgres", DatabaseRoles.script(home, "misplaced", "postgres")))
                .hasMessageContaining("as the owner");
    }

    private static Home newSpace(String name, String database) throws IOException, SQLException {
        Home home = newHome(name);
        administer("postgres", "CREATE DATABASE \"" + database + "\"");
        administer(database, DatabaseRoles.script(home, name, database));
        return home;
    }

    private static Home newHome(String name) throws IOException {
        Home home = new Home(directory.resolve(name));
        home.claim();
        SpaceSecrets.generateMissing(home);
        return home;
    }

    private static String password(Home home, Service service) {
        return Home.read(home.passwordFile(service)).reveal();
    }

    private static void administer(String database, String sql) throws SQLException {
        execute(database, ADMINISTRATOR, ADMINISTRATOR, sql);
    }

    private static void execute(String database, String role, String password, String sql) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:" + Postgres.url(port, database), role, password);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
