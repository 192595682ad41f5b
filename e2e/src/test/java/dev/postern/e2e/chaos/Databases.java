package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Daemon;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Unchecked;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Takes the place of a Space's PostgreSQL with a primary and a synchronous standby, each on a disk of its own. */
final class Databases implements AutoCloseable {
    /** Linux sends the parent-death signal when the starting thread ends, so this one lasts. */
    private final ExecutorService parent = Executors.newSingleThreadExecutor();

    private final Space space;
    private final Path program;
    private final Balancer front;
    private volatile Server primary;
    private Server standby;

    Databases(Space space) throws Exception {
        this.space = space;
        program = space.databaseProgram();
        space.killDatabase();
        primary = new Server("first");
        standby = new Server("second");
        front = new Balancer(space.ports().database(), this::ports);
        primary.disk.run(
                "cp -a \"$1\" data && rm data/postmaster.pid",
                space.home().database().toString());
        primary.start();
        attachStandby();
    }

    /** Where the primary is now. */
    List<Integer> ports() {
        return List.of(primary.port);
    }

    void crash(Duration outage) throws Exception {
        Space.killTree(primary.process);
        Thread.sleep(outage.toMillis());
        primary.start();
    }

    void stall(Duration outage) throws Exception {
        Signals.stall(
                Stream.concat(Stream.of(primary.process.toHandle()), primary.process.descendants())
                        .toList(),
                outage);
    }

    /** PostgreSQL may stop when it cannot write its log. It is then started again, as a kubelet would. */
    void fillDisk(Duration outage) throws Exception {
        primary.disk.fill();
        Thread.sleep(outage.toMillis());
        primary.disk.free();
        primary.start();
    }

    /** The primary dies with its disk, the standby is promoted, and a copy of that becomes the new standby. */
    void failOver() throws Exception {
        Server dead = primary;
        Space.killTree(dead.process);
        assertThat(standby.ask("select pg_promote()")).contains("t");
        primary = standby;
        standby = dead;
        attachStandby();
    }

    @Override
    public void close() throws IOException {
        front.close();
        for (Server server : List.of(primary, standby)) {
            Optional.ofNullable(server.process).ifPresent(Space::killTree);
            server.disk.close();
        }
        parent.shutdown();
    }

    /** No commit is acknowledged until this has returned. */
    private void attachStandby() throws Exception {
        try (Connection source = primary.connect();
                Statement backup = source.createStatement()) {
            backup.execute("select pg_backup_start('standby', true)");
            // Files change and vanish while they are copied, which replaying the log makes good.
            Process reader = primary.disk
                    .within(
                            "tar",
                            "-c",
                            "-C",
                            primary.disk.inside("").toString(),
                            "--exclude=postmaster.pid",
                            "--exclude=pg_wal/" + "?".repeat(24),
                            "data")
                    .redirectErrorStream(false)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            standby.disk.run("rm -rf data");
            Process writer = standby.disk
                    .within("tar", "-x", "-C", standby.disk.inside("").toString())
                    .start();
            try (OutputStream copy = writer.getOutputStream()) {
                reader.getInputStream().transferTo(copy);
            }
            assertThat(writer.waitFor()).isZero();
            try (ResultSet label = backup.executeQuery("select labelfile from pg_backup_stop(false)")) {
                assertThat(label.next()).isTrue();
                Files.writeString(standby.disk.outside("data/backup_label"), label.getString(1));
            }
        }
        Files.createFile(standby.disk.outside("data/standby.signal"));
        Files.writeString(
                standby.disk.outside("data/postgresql.auto.conf"),
                "primary_conninfo = 'host=127.0.0.1 port=%d user=postgres password=%s'%n"
                        .formatted(primary.port, password()));
        standby.start();
        Eventually.get(
                () -> primary.ask(
                        "select 1 from pg_stat_replication where state = 'streaming' and sync_state = 'sync'"),
                Optional::isPresent);
    }

    private String password() throws IOException {
        return Files.readString(space.home().passwordFile("postgres")).strip();
    }

    private final class Server {
        private final int port = Daemon.freePort();
        private final Disk disk;
        private final Path log;
        private Process process;

        Server(String name) throws IOException {
            disk = new Disk(space.home().directory().resolve("disk-" + name));
            log = space.home().log("postgresql-" + name);
        }

        /** Returns once it answers. A killed server's last backend may keep a new one from starting for a moment. */
        void start() {
            Eventually.get(
                    () -> {
                        if (process == null || !process.isAlive()) {
                            process = Unchecked.get(
                                    () -> parent.submit(this::launch).get());
                        }
                        return ask("select 1");
                    },
                    Optional::isPresent);
        }

        /** Empty if there is no row, or no answer. */
        Optional<String> ask(String query) {
            try (Connection connection = connect();
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(query)) {
                return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
            } catch (SQLException | IOException down) {
                return Optional.empty();
            }
        }

        Connection connect() throws SQLException, IOException {
            return DriverManager.getConnection(
                    "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "postgres", password());
        }

        /** PostgreSQL refuses root, which it no longer is in a further user namespace. */
        private Process launch() throws IOException {
            return disk.within(
                            "unshare",
                            "--user",
                            "setpriv",
                            "--pdeathsig",
                            "QUIT",
                            program.toString(),
                            "-D",
                            disk.inside("data").toString(),
                            "--listen_addresses=127.0.0.1",
                            "--port=" + port,
                            "--unix_socket_directories=",
                            "--max_connections=200",
                            "--synchronous_standby_names=*",
                            "--wal_keep_size=512MB",
                            "--max_wal_size=512MB",
                            "--wal_retrieve_retry_interval=200ms",
                            "--log_error_verbosity=terse")
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
        }
    }
}
