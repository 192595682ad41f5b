package dev.postern.local;

import static java.time.temporal.ChronoUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A Space on this machine: PostgreSQL and the services, as children of this JVM that never outlive it. */
public final class LocalSpace implements AutoCloseable {
    private static final Duration CHECK_PERIOD = Duration.ofMillis(250);

    private final Installation installation;
    private final ServiceSettings settings;
    private final FileChannel lock;
    private final Postgres postgres;
    private final Map<Service, ServiceProcess> services = new ConcurrentHashMap<>();
    private final List<ServiceProcess> started = new CopyOnWriteArrayList<>();
    private volatile Optional<PostgresqlService> postgresql = Optional.empty();
    private boolean closed;

    private LocalSpace(Installation installation, ServiceSettings settings, FileChannel lock, Postgres postgres) {
        this.installation = installation;
        this.settings = settings;
        this.lock = lock;
        this.postgres = postgres;
    }

    public static LocalSpace start(Installation installation, Home home, Ports ports, List<Service> services)
            throws IOException {
        return start(installation, home, ports, services, false);
    }

    /** Returns once every service is healthy. On failure, nothing is left running. */
    public static LocalSpace start(
            Installation installation, Home home, Ports ports, List<Service> services, boolean withPostgresql)
            throws IOException {
        home.claim();
        LocalSpace space = withDatabase(installation, home, ports);
        try {
            space.postgres.prepare();
            if (withPostgresql) {
                space.postgresql = Optional.of(PostgresqlService.start(installation, home, ports));
            }
            Map<String, String> listing =
                    space.postgresql.map(PostgresqlService::listing).orElse(Map.of());
            for (Service service : services) {
                space.launch(service, service == Service.CONTROLLER ? listing : Map.of());
            }
            services.forEach(service -> space.process(service).awaitHealthy());
            Supervisor.announce(home, ports, true, List.of());
            return space;
        } catch (IOException | RuntimeException e) {
            space.close(Optional.of(e));
            throw e;
        }
    }

    public Home home() {
        return settings.home();
    }

    public Ports ports() {
        return settings.ports();
    }

    /** The latest process of a service on the Space's own ports. */
    public ServiceProcess process(Service service) {
        ServiceProcess process = services.get(service);
        if (process == null) {
            throw new SpaceException(service.module() + " was not started");
        }
        return process;
    }

    /** Starts a service that is not running, on the Space's own ports, and returns without waiting for it. */
    public ServiceProcess launch(Service service, Map<String, String> overrides) throws IOException {
        ServiceProcess process = launch(service, service.id(), ports(), overrides);
        services.put(service, process);
        return process;
    }

    /** Starts one more process of a service, on free ports, with the same database, keys and peers. */
    public ServiceProcess launchReplica(Service service, Map<String, String> overrides) throws IOException {
        Ports own = Ports.free();
        return launch(service, service.id() + "-" + own.url(service).getPort(), own, overrides);
    }

    public Process database() {
        return postgres.server().process();
    }

    /** Starts PostgreSQL after it has ended, and returns once it has recovered. */
    public void relaunchDatabase() throws IOException {
        postgres.server().relaunch();
        postgres.awaitReady();
    }

    public Connection connectAsAdministrator() throws SQLException {
        return postgres.connect(Postgres.DATABASE);
    }

    /**
     * Blocks until the Space is closed. Meanwhile it restarts each process that ends, says so to {@code notes}, and
     * rotates the logs. Without this call, a process that has ended stays so.
     */
    public void supervise(Consumer<String> notes) throws InterruptedException {
        Supervision supervision = new Supervision(
                home(),
                ports(),
                restarters(),
                line -> notes.accept(Instant.now().truncatedTo(SECONDS) + " " + line));
        while (check(supervision)) {
            Thread.sleep(CHECK_PERIOD.toMillis());
        }
    }

    @Override
    public void close() {
        close(Optional.empty());
    }

    /** Excludes {@link #close}, so that nothing is launched once the Space is stopping. */
    private synchronized boolean check(Supervision supervision) {
        if (!closed) {
            // Setting the wall clock must not delay a restart.
            supervision.check(Instant.EPOCH.plusNanos(System.nanoTime()));
        }
        return !closed;
    }

    private List<Restarter> restarters() {
        Restarter database = postgres.restarter();
        List<Restarter> restarters = new ArrayList<>(List.of(database));
        services.forEach((service, process) -> restarters.add(process.restarter(
                ports().of(service), service.hasDatabase() ? Optional.of(database) : Optional.empty())));
        postgresql.ifPresent(service -> restarters.addAll(service.restarters()));
        return restarters;
    }

    private synchronized void close(Optional<Exception> startFailure) {
        if (closed) {
            return;
        }
        closed = true;
        try (lock) {
            // The controller goes first, so that an operation in flight can still use its peers.
            if (services.containsKey(Service.CONTROLLER)) {
                process(Service.CONTROLLER).close();
            }
            started.forEach(process -> process.process().destroy());
            started.forEach(process -> process.child().awaitExit());
            postgresql.ifPresent(PostgresqlService::close);
            postgres.stop();
            Supervisor.announceEnd(home(), startFailure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LocalSpace withDatabase(Installation installation, Home home, Ports ports) throws IOException {
        FileChannel lock = Supervisor.become(home, ports);
        try {
            ports.all().forEach(Ports::requireFree);
            Map<String, String> operator = OperatorSettings.read(home.settings());
            ServiceSettings settings = new ServiceSettings(home, ports, Pythons.chosen(operator), operator);
            SpaceSecrets.generateMissing(home);
            Postgres postgres = new Postgres(home, PostgresBinaries.unpackInto(installation.tools()), ports.database());
            return new LocalSpace(installation, settings, lock, postgres);
        } catch (IOException | RuntimeException e) {
            Supervisor.announceEnd(home, Optional.of(e));
            lock.close();
            throw e;
        }
    }

    private ServiceProcess launch(Service service, String name, Ports own, Map<String, String> overrides)
            throws IOException {
        own.of(service).forEach(Ports::requireFree);
        settings.write(service, name, own, overrides);
        Child child = ServiceProcess.spawn(service.module(), installation.command(service), home(), name);
        ServiceProcess process = new ServiceProcess(
                own.url(service), own.discoveryUrl(service), child, home().instance(name), home().audit(name));
        started.add(process);
        return process;
    }
}
