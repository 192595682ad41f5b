package dev.postern.e2e.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.Ports;
import dev.postern.local.PostgresqlService;
import dev.postern.spec.value.Secret;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The PostgreSQL Service in a home of its own, as its provisioner, its Capsules and its operator see it. */
final class Tenants implements AutoCloseable {
    final Home home;
    final PostgresqlService service;
    final String provisioner;
    final String administratorPassword;

    private final AtomicInteger ids = new AtomicInteger();

    Tenants(Path directory) throws IOException, SQLException {
        home = new Home(directory);
        home.claim();
        service = PostgresqlService.start(Installation.current(), home, Ports.free());
        provisioner = Files.readString(directory.resolve("secrets/postgresql.token"));
        administratorPassword = Files.readString(directory.resolve("secrets/tenants.password"));
        // The worst case for secrets: the server logs every statement with its parameters.
        sql("ALTER SYSTEM SET log_statement = 'all'");
        sql("SELECT pg_reload_conf()");
    }

    record Capsule(URI service, String provisioner, String id, String token) {
        Capsule at(URI replica) {
            return new Capsule(replica, provisioner, id, token);
        }

        Capsule withToken(String other) {
            return new Capsule(service, provisioner, id, other);
        }

        String name() {
            return "proj_capsule_" + id;
        }

        Response provision() {
            return post("provision", provisioner, Map.of("capsule_id", id, "principal_token", token));
        }

        Response createApp(String app) {
            return post("apps/create", token, Map.of("capsule_id", id, "app_id", app));
        }

        Response dropApp(String app) {
            return post("apps/drop", token, Map.of("capsule_id", id, "app_id", app));
        }

        Response drop() {
            return post("drop", token, Map.of("capsule_id", id));
        }

        Response finish() {
            return post("finalize", provisioner, Map.of("capsule_id", id));
        }

        Response post(String route, String bearer, Object body) {
            return Space.request(service, bearer).body(body).post("/v1/capsules/" + route);
        }
    }

    /** One that the Service has not heard of. */
    Capsule capsule() {
        return capsule("c" + ids.incrementAndGet());
    }

    Capsule capsule(String id) {
        return new Capsule(service.process().url(), provisioner, id, token());
    }

    static String token() {
        return Secret.randomToken().reveal();
    }

    static Response ok(Response response) {
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(200);
        return response;
    }

    static URI url(Response response) {
        return URI.create(ok(response).path("database_url"));
    }

    static String name(URI url) {
        return url.getPath().substring(1);
    }

    static String password(URI url) {
        return url.getUserInfo().split(":", 2)[1];
    }

    static Connection connect(URI url) throws SQLException {
        return connect(url, name(url));
    }

    static Connection connect(URI login, String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + login.getHost() + ":" + login.getPort() + "/" + database,
                name(login),
                password(login));
    }

    /** Runs a statement, and returns the first column of any rows. */
    static List<String> sql(Connection connection, String sql) throws SQLException {
        List<String> column = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    column.add(rows.getString(1));
                }
            }
        }
        return column;
    }

    static List<String> sql(URI tenant, String sql) throws SQLException {
        try (Connection connection = connect(tenant)) {
            return sql(connection, sql);
        }
    }

    List<String> sql(String sql) throws SQLException {
        try (Connection connection = service.connectAsAdministrator()) {
            return sql(connection, sql);
        }
    }

    /** Every role, database and registry row. */
    List<String> everything() throws SQLException {
        return sql("SELECT rolname::text FROM pg_roles UNION ALL SELECT datname FROM pg_database"
                + " UNION ALL SELECT c::text FROM registry.capsules c"
                + " UNION ALL SELECT d::text FROM registry.databases d ORDER BY 1");
    }

    String allLogs() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(home.log("any").getParent())) {
            for (Path file : files.toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    @Override
    public void close() {
        service.close();
    }
}
