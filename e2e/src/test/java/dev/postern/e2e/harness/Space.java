package dev.postern.e2e.harness;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.LocalSpace;
import dev.postern.local.Ports;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import dev.postern.local.SpaceException;
import io.restassured.http.ContentType;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The packaged services on real PostgreSQL, shared by the whole test run. A test keeps apart from the others by using
 * a Team of its own, and starts again any service that it stops.
 *
 * <p>{@code -Dpostern.e2e.services=credential,contract} starts only those services. The home, logs included, is
 * removed afterwards unless {@code -Dpostern.e2e.keep=true} is given.
 */
public final class Space implements AutoCloseable {
    /** The hosts that lead to {@link #provider} and are in its certificate. */
    public static final List<String> HOSTS =
            List.of("api.example.com", "other.example.com", "api.github.com", "api.cloudflare.com", "slack.com");

    /** Leads to {@link #provider} too, but is not in its certificate. */
    public static final String WRONG_NAME_HOST = "wrong-name.example.com";

    /** Lines to add to the Space's settings, with which the cluster lab has it use Pods. */
    public static final String EXTRA_SETTINGS = System.getenv().getOrDefault("POSTERN_TEST_SETTINGS", "");

    /** The tests start services some sixty times. Those that run {@code up} or {@code demo} keep the usual options. */
    private static final String[] QUICK_START = {
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-BytecodeVerificationRemote",
        "-XX:TieredStopAtLevel=1",
        "-XX:CICompilerCount=1"
    };

    private final AtomicInteger teams = new AtomicInteger();
    private final ThrowawayAuthority authority = new ThrowawayAuthority();
    private final Provider provider = Provider.start(authority.serverContext(HOSTS));
    private final Home home = new Home(Files.createTempDirectory("postern-e2e-"));
    private final S3Server s3 = new S3Server(Files.createTempDirectory("postern-s3-"));
    private final Gitea gitea = new Gitea();
    private final Collector collector = new Collector();
    private final AuthorizationServer oauth;
    private final LocalSpace local;

    Space(List<Service> services) throws IOException, GeneralSecurityException {
        home.claim();
        Ports ports = Ports.free();
        oauth = new AuthorizationServer(home.directory(), adminOrigin(ports));
        Files.writeString(authorityFile(), authority.pem());
        Files.writeString(
                home.settings(),
                providerSettings() + gitea.settings() + "postern.egress.plain-http="
                        + String.join(",", Gitea.HOST, S3Server.HOST, AuthorizationServer.HOST) + "\n" + s3.settings()
                        + collector.settings() + oauth.settings()
                        + "postern.controller.lease=5s\npostern.controller.verify-delay=2s\n" + EXTRA_SETTINGS);
        local = LocalSpace.start(
                Installation.current().forServing().withJvmOptions(QUICK_START), home, ports, services);
        Stream.of(Service.values()).forEach(service -> OpenApi.serves(url(service), service));
        BuiltArtifacts.keepFor(this);
    }

    /** A Space apart from the shared one, with only its database running. The caller closes it. */
    public static Space withoutServices() {
        return Unchecked.get(() -> new Space(List.of()));
    }

    /** The Space's R2. A test that asks for it is skipped where there is no MinIO. */
    public S3Server s3() {
        assumeTrue(
                System.getenv("POSTERN_MINIO") != null || "true".equals(System.getenv("CI")),
                "needs MinIO, which ./postern test provides");
        return Unchecked.get(s3::started);
    }

    /** The provider behind the adapters {@code cloudflare} and {@code custom-example}. */
    public AuthorizationServer oauth() {
        return Unchecked.get(oauth::started);
    }

    public Gitea gitea() {
        return Unchecked.get(gitea::started);
    }

    public String adminOrigin() {
        return adminOrigin(ports());
    }

    /** A new enrolment link for a Team. */
    public String invite(Team team) {
        return operator().post(team.path("/passkeys")).path("enrolment_url");
    }

    public Collector collector() {
        return collector;
    }

    public Provider provider() {
        return provider;
    }

    /** Signs the provider's certificate; egress-svc trusts it. */
    public ThrowawayAuthority authority() {
        return authority;
    }

    /** The lines of {@code postern.properties} that lead a Space to {@link #provider}. */
    public String providerSettings() {
        return Stream.concat(HOSTS.stream(), Stream.of(WRONG_NAME_HOST))
                .map(host -> "postern.egress.host-map.\"" + host + "\"=127.0.0.1:" + provider.port() + "\n")
                .collect(joining("", "", "postern.egress.ca-files=" + authorityFile() + "\n"));
    }

    public Home home() {
        return home;
    }

    public Ports ports() {
        return local.ports();
    }

    /** An id that no other test uses. Only {@link #newTeam} tells the controller about it. */
    public String newTeamId() {
        return "team_" + teams.incrementAndGet();
    }

    /** A Team whose Brain's calls run without waiting for a confirmation. */
    public Team newTeam() {
        Team team = newTeamWithDefaults();
        team.captain()
                .body(Map.of("confirm_mutating", false))
                .patch(team.path("/settings"))
                .then()
                .statusCode(200);
        return team;
    }

    public Team newTeamWithDefaults() {
        return Team.create(url(Service.CONTROLLER), operatorToken(), newTeamId());
    }

    /** Where a service takes its operations; for the controller, the public port. */
    public URI url(Service service) {
        return ports().url(service);
    }

    public URI discoveryUrl(Service service) {
        return ports().discoveryUrl(service);
    }

    /** The internal bearer of the controller or of egress-svc. */
    public String token(Service caller) {
        return home.token(caller).reveal();
    }

    public String operatorToken() {
        return home.operatorToken().reveal();
    }

    public RequestSpecification operator() {
        return request(url(Service.CONTROLLER), operatorToken());
    }

    /** A request to {@code callee} with the internal bearer of {@code caller}. */
    public RequestSpecification internal(Service caller, Service callee) {
        return request(url(callee), token(caller));
    }

    /** A JSON request without a bearer. Paths are sent as written. */
    public static RequestSpecification request(URI base) {
        return given().filter(new OpenApi())
                .baseUri(base.toString())
                .urlEncodingEnabled(false)
                .contentType(ContentType.JSON);
    }

    public static RequestSpecification request(URI base, String bearer) {
        return request(base).header("Authorization", "Bearer " + bearer);
    }

    /** A new connection as the PostgreSQL administrator; each service's schema is {@code postern_<service>}. */
    public Connection database() throws SQLException {
        return local.connectAsAdministrator();
    }

    /** Runs a statement as the administrator, and returns how many rows it changed. */
    public int update(String sql) throws SQLException {
        try (Connection database = database();
                Statement statement = database.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    /** Every row that the services keep, as text. */
    public String everyRow() throws SQLException {
        StringBuilder rows = new StringBuilder();
        try (Connection database = database();
                Statement statement = database.createStatement();
                ResultSet tables = database.getMetaData().getTables(null, "postern%", "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                String table = tables.getString("TABLE_SCHEM") + "." + tables.getString("TABLE_NAME");
                try (ResultSet row = statement.executeQuery("select * from " + table)) {
                    while (row.next()) {
                        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                            Object value = row.getObject(column);
                            rows.append(value instanceof byte[] bytes ? new String(bytes, UTF_8) : value)
                                    .append('\n');
                        }
                    }
                }
            }
        }
        return rows.toString();
    }

    public String log(Service service) {
        return read(home.log(service.id()));
    }

    /** One JSON document a line. */
    public String audit(Service service) {
        return read(home.audit(service.id()));
    }

    /** Every log and audit file, those of replicas and of PostgreSQL included, and every trace exported so far. */
    public String allLogs() {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.list(home.log("any").getParent())) {
                return Stream.concat(files.map(Space::read), collector.batches().stream())
                        .collect(joining("\n"));
            }
        });
    }

    public ServiceProcess process(Service service) {
        return local.process(service);
    }

    public void stop(Service service) {
        process(service).close();
    }

    public void kill(Service service) {
        process(service).kill();
    }

    /** Ends every process of PostgreSQL with SIGKILL. */
    public void killDatabase() {
        killTree(local.database());
    }

    public static void killTree(Process server) {
        List<ProcessHandle> children = server.descendants().toList();
        server.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    /** Where {@code postgres} is. */
    public Path databaseProgram() {
        return Path.of(local.database().info().command().orElseThrow());
    }

    /** A killed server's last backend may hold its shared memory for a moment, and a new server refuses to start meanwhile. */
    public void restartDatabase() {
        Eventually.get(
                () -> Unchecked.get(() -> {
                    try {
                        local.relaunchDatabase();
                        return true;
                    } catch (SpaceException notYet) {
                        return false;
                    }
                }),
                started -> started);
    }

    /** Starts services that have not run yet, side by side. */
    public void start(List<Service> services, Map<String, String> overrides) {
        services.stream()
                .map(service -> Unchecked.get(() -> local.launch(service, overrides)))
                .toList()
                .forEach(ServiceProcess::awaitHealthy);
    }

    /** Starts a service again with the Space's own settings, first stopping it if it runs. */
    public void restart(Service service) {
        restart(service, Map.of());
    }

    public void restart(Service service, Map<String, String> overrides) {
        stop(service);
        Unchecked.get(() -> local.launch(service, overrides)).awaitHealthy();
    }

    /** One more healthy process of a service on other ports, which the caller closes. */
    public ServiceProcess startReplica(Service service, Map<String, String> overrides) {
        ServiceProcess replica = Unchecked.get(() -> local.launchReplica(service, overrides));
        OpenApi.serves(replica.url(), service);
        return replica.awaitHealthy();
    }

    /** Starts a replica that must exit with an error, and returns what it logged. */
    public String failToStart(Service service, Map<String, String> overrides) {
        try (ServiceProcess replica = Unchecked.get(() -> local.launchReplica(service, overrides))) {
            try {
                replica.awaitHealthy();
            } catch (SpaceException e) {
                if (replica.process().exitValue() != 0) {
                    return replica.output();
                }
            }
            throw new AssertionError(service.module() + " did not refuse " + overrides.keySet());
        }
    }

    @Override
    public void close() throws IOException {
        local.close();
        provider.close();
        s3.close();
        gitea.close();
        oauth.close();
        collector.close();
        if (!Boolean.getBoolean("postern.e2e.keep")) {
            PrivateFiles.delete(home.directory());
        }
    }

    private static String adminOrigin(Ports ports) {
        return "http://localhost:" + ports.url(Service.CONTROLLER).getPort();
    }

    private Path authorityFile() {
        return home.directory().resolve("provider-ca.pem");
    }

    private static String read(Path file) {
        return new String(Unchecked.get(() -> Files.readAllBytes(file)), UTF_8);
    }
}
