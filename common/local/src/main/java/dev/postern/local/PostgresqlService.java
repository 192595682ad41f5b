package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The optional Service that gives Teams databases, with a PostgreSQL server that holds none of the Space's data. */
public final class PostgresqlService implements AutoCloseable {
    public static final String MODULE = "examples/postgresql-service";

    private static final String NAME = "postgresql-service";
    private static final String ADMINISTRATOR = "tenants";

    private final Installation installation;
    private final Home home;
    private final Ports ports;
    private final Postgres postgres;
    private final List<ServiceProcess> started = new CopyOnWriteArrayList<>();

    private PostgresqlService(Installation installation, Home home, Ports ports, Postgres postgres) {
        this.installation = installation;
        this.home = home;
        this.ports = ports;
        this.postgres = postgres;
    }

    /** Returns once the Service is healthy. On failure, nothing is left running. */
    public static PostgresqlService start(Installation installation, Home home, Ports ports) throws IOException {
        ports.optional().forEach(Ports::requireFree);
        Postgres.Cluster cluster = new Postgres.Cluster(
                "postgresql-tenants",
                "PostgreSQL for Teams",
                home.directory().resolve("postgresql-tenants"),
                home.passwordFile(ADMINISTRATOR));
        SpaceSecrets.generateMissing(cluster, tokenFile(home));
        Postgres postgres =
                new Postgres(home, cluster, PostgresBinaries.unpackInto(installation.tools()), ports.tenantDatabases());
        PostgresqlService service = new PostgresqlService(installation, home, ports, postgres);
        try {
            postgres.awaitReady();
            service.launch(NAME, ports.postgresqlService(), Map.of()).awaitHealthy();
            return service;
        } catch (IOException | RuntimeException e) {
            service.close();
            throw e;
        }
    }

    /** The settings that list it in a controller. */
    public Map<String, String> listing() {
        return Map.of(
                "postern.controller.services.postgresql.url", process().url().toString(),
                "postern.controller.services.postgresql.token-file",
                        tokenFile(home).toString());
    }

    public ServiceProcess process() {
        return started.get(0);
    }

    /** Starts one more process of the Service on a free port, and returns without waiting for it. */
    public ServiceProcess launchReplica(Map<String, String> overrides) throws IOException {
        int port = Ports.free().postgresqlService();
        return launch(NAME + "-" + port, port, overrides);
    }

    public Connection connectAsAdministrator() throws SQLException {
        return postgres.connect("postgres");
    }

    @Override
    public void close() {
        started.forEach(ServiceProcess::close);
        postgres.stop();
    }

    List<Restarter> restarters() {
        Restarter database = postgres.restarter();
        return List.of(database, process().restarter(List.of(ports.postgresqlService()), Optional.of(database)));
    }

    private ServiceProcess launch(String name, int port, Map<String, String> overrides) throws IOException {
        Path directory = home.instance(name);
        String dsn = "postgresql://" + Postgres.ADMINISTRATOR + ":"
                + Home.read(home.passwordFile(ADMINISTRATOR)).reveal() + "@" + Ports.HOST + ":"
                + ports.tenantDatabases() + "/postgres";
        PrivateFiles.write(directory.resolve("dsn"), dsn.getBytes(UTF_8));
        SpaceSecrets.admit(directory.resolve("callers"), "provisioner", Home.read(tokenFile(home)));
        Map<String, String> settings = new HashMap<>(Map.of(
                "quarkus.http.host",
                Ports.HOST,
                "quarkus.http.port",
                Integer.toString(port),
                "postern.service.audit-file",
                PrivateFiles.touch(home.audit(name)).toString(),
                "postern.service.callers-dir",
                "callers",
                "shimpz.pg.dsn-file",
                "dsn"));
        settings.putAll(overrides);
        ServiceSettings.store(directory, settings);
        Child child = ServiceProcess.spawn(NAME, installation.jarCommand(MODULE), home, name);
        URI url = URI.create("http://" + Ports.HOST + ":" + port);
        ServiceProcess process = new ServiceProcess(url, url, child, directory, home.audit(name));
        started.add(process);
        return process;
    }

    private static Path tokenFile(Home home) {
        return home.operatorTokenFile().resolveSibling("postgresql.token");
    }
}
