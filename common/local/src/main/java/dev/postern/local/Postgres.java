package dev.postern.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A home's own PostgreSQL server: durable, on loopback only, and closed to anyone without a password. */
final class Postgres {
    static final String ADMINISTRATOR = "postgres";
    static final String DATABASE = "postern";

    private static final int STATUS_LINE = 7;

    /** Where one server keeps its data and its administrator's password; {@code name} names its log. */
    record Cluster(String name, String title, Path data, Path passwordFile) {}

    private final Home home;
    private final Cluster cluster;
    private final Path programs;
    private final int port;
    private final Child server;

    Postgres(Home home, Path programs, int port) throws IOException {
        this(
                home,
                new Cluster("postgresql", "PostgreSQL", home.database(), home.passwordFile(ADMINISTRATOR)),
                programs,
                port);
    }

    Postgres(Home home, Cluster cluster, Path programs, int port) throws IOException {
        this.home = home;
        this.cluster = cluster;
        this.programs = programs;
        this.port = port;
        if (!Files.exists(cluster.data())) {
            initialize();
        }
        this.server = run(
                "postgres",
                "-D",
                cluster.data().toString(),
                "--listen_addresses=" + Ports.HOST,
                "--port=" + port,
                "--unix_socket_directories=",
                "--fsync=on",
                "--shared_buffers=64MB",
                "--max_connections=200",
                "--log_error_verbosity=terse");
    }

    static String url(int port, String database) {
        return "postgresql://" + Ports.HOST + ":" + port + "/" + database;
    }

    void awaitReady() {
        server.awaitReady(this::isReady);
    }

    Restarter restarter() {
        return new Restarter(server, this::isReady, List.of(port), Optional.empty());
    }

    /** Waits for the server, then creates whatever is missing of the database, its roles and their schemas. */
    void prepare() {
        awaitReady();
        try {
            try (Connection connection = connect("postgres")) {
                DatabaseRoles.createDatabase(connection);
            }
            try (Connection connection = connect(DATABASE)) {
                DatabaseRoles.createRoles(connection, home);
            }
        } catch (SQLException e) {
            throw new SpaceException("cannot set up the database: " + e.getMessage());
        }
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:" + url(port, database),
                ADMINISTRATOR,
                Home.read(cluster.passwordFile()).reveal());
    }

    Child server() {
        return server;
    }

    void stop() {
        if (server.process().isAlive()) {
            try {
                // SIGINT is the fast, clean shutdown; SIGTERM would wait for every client to leave.
                run("pg_ctl", "kill", "INT", Long.toString(server.process().pid()))
                        .awaitExit();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                server.awaitExit();
            }
        }
    }

    /** Reads the server's status as {@code pg_ctl} does. A killed server leaves its file behind, so the pid must match. */
    private boolean isReady() {
        try {
            List<String> lines = Files.readAllLines(cluster.data().resolve("postmaster.pid"));
            return lines.size() > STATUS_LINE
                    && lines.get(0).equals(Long.toString(server.process().pid()))
                    && lines.get(STATUS_LINE).strip().equals("ready");
        } catch (IOException notYet) {
            return false;
        }
    }

    private void initialize() throws IOException {
        Path draft = cluster.data().resolveSibling(cluster.name() + ".new");
        PrivateFiles.delete(draft);
        Child initdb = run(
                "initdb",
                "--pgdata=" + draft,
                "--username=" + ADMINISTRATOR,
                "--pwfile=" + cluster.passwordFile(),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-instructions");
        if (initdb.process().onExit().join().exitValue() != 0) {
            throw initdb.failure("could not create its database");
        }
        Files.move(draft, cluster.data(), ATOMIC_MOVE);
    }

    private Child run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (new UnixSystem().getUid() == 0) {
            // PostgreSQL refuses root. In an empty user namespace it has no capability, yet still owns the home.
            command.addAll(List.of("unshare", "--user"));
        }
        command.addAll(Child.endingWithUs("INT"));
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return Child.start(cluster.title(), command, home.directory(), Map.of(), home.log(cluster.name()));
    }
}
