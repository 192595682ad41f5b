package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Home;
import dev.postern.local.Ports;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.Supervisor;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code up}, {@code down}, restarts, key rotation, backup and restore on homes of their own. The shared Space lends only its provider. */
@UsesSpace
class LifecycleTest {
    private static final String INPUT = "{\"owner\":\"acme\",\"repo\":\"lasting\",\"state\":\"open\",\"page\":1}";

    private final Ports ports = Ports.free();
    private final Home home;
    private final Home restored;
    private final Cli cli;

    LifecycleTest(@TempDir Path directory) {
        home = new Home(directory.resolve("my état, 1"));
        restored = new Home(directory.resolve("restored here"));
        cli = new Cli(directory)
                .with("POSTERN_HOME", home.directory().toString())
                .with("POSTERN_PORT_OFFSET", Integer.toString(ports.offset()));
    }

    @AfterEach
    void down() throws Exception {
        cli.run("down").expect(0);
        if (Files.exists(restored.directory())) {
            in(restored).run("down").expect(0);
        }
    }

    private void firstLink_createsOneTeam(JsonNode up) {
        String origin = up.path("admin_url").asText().replace("/admin", "");
        String link = up.at("/enrolments/0/enrolment_url").asText();
        Captain founder = new Captain(origin, unissued("founders"), new Authenticator(origin, "EC"));
        Captain latecomer = new Captain(origin, unissued("latecomers"), new Authenticator(origin, "EC"));

        assertThat(founder.enrol(link).statusCode()).isEqualTo(200);
        assertThat(founder.get("assistants").asString()).contains("No Assistants yet");
        assertThat(latecomer.enrol(link).statusCode()).isGreaterThanOrEqualTo(400);
    }

    private Team unissued(String id) {
        return new Team(ports.url(Service.CONTROLLER), id, "", "");
    }

    /** One long story, since each start is slow. */
    @Test
    void space_keepsEverythingAcrossKeyRotationAndRestore_andEndsWithItsSupervisor(Space shared) throws Exception {
        Files.writeString(
                Files.createDirectory(home.directory()).resolve("postern.properties"), shared.providerSettings());
        shared.provider().on("/repos/acme/lasting/issues", Reply.json(200, "[]"));

        JsonNode up = cli.run("up", "--detach", "--with", "postgresql", "--json")
                .expect(0)
                .json();
        assertThat(up.path("url").asText())
                .isEqualTo(ports.url(Service.CONTROLLER).toString());
        assertThat(cli.run("up").expect(1).err()).contains("already running");
        firstLink_createsOneTeam(up);
        String brain = cli.run("team", "create", "acme", "--json")
                .expect(0)
                .json()
                .path("brain_token")
                .asText();
        cli.run("assistant", "install", Cli.GITHUB, "--team", "acme", "--yes").expect(0);
        cli.piped("lasting-value\r\n", "secret", "set", "acme", "github", "github-token")
                .expect(0);
        assertThat(Space.request(
                                ports.url(Service.CONTROLLER),
                                home.operatorToken().reveal())
                        .post("/v1/capsules/acme/drivers/postgresql/databases/provision")
                        .<String>path("database_url"))
                .endsWith(":" + ports.tenantDatabases() + "/proj_capsule_acme");
        killedProcesses_areRestarted_whileTheOthersKeepRunning();
        byte[] firstKeys = Files.readAllBytes(home.keysFile(Service.CREDENTIAL));
        rotateKilledMidway_resumesAndDropsTheOldKey(brain);
        assertThat(cli.run("down").expect(0).out()).contains("Stopped");
        assertThat(ports.optional()).allMatch(Ports::isFree);
        assertThat(ports.all()).allMatch(Ports::isFree);

        runAsDocumented(cli, "### Back up");
        Cli again = in(restored);
        runAsDocumented(again, "### Restore");
        up_missingOrWrongKeyFile_stopsAndReplacesNothing(firstKeys);

        assertThat(again.run("up", "--detach").expect(0).out())
                .contains("as the Captain of acme", "/admin/enrol")
                .doesNotContain("Captain of founders");
        assertThat(again.run("up", "--detach", "--with", "postgresql").expect(1).err())
                .contains("without postgresql");
        Cli.Run invoked = again.with("POSTERN_PORT_OFFSET", "")
                .with("POSTERN_TOKEN", brain)
                .run("invoke", "acme", "github", "list-issues", "--input", INPUT)
                .expect(0);
        assertThat(invoked.json().path("issues").isArray()).isTrue();
        assertThat(shared.provider().requests("/repos/acme/lasting/issues"))
                .singleElement()
                .satisfies(
                        request -> assertThat(request.header("authorization")).contains("Bearer lasting-value"));

        serviceThatKeepsDying_isNamedWithItsLog(again);
        ProcessHandle.of(Supervisor.of(restored).orElseThrow().pid())
                .orElseThrow()
                .destroyForcibly();
        Instant limit = Instant.now().plus(Duration.ofMinutes(1));
        Path databasePid = restored.directory().resolve("postgresql/postmaster.pid");
        while ((Files.exists(databasePid) || !ports.all().allMatch(Ports::isFree))
                && Instant.now().isBefore(limit)) {
            Thread.sleep(100);
        }
        assertThat(ports.all()).allMatch(Ports::isFree);
        Cli.Run down = again.run("down").expect(0);
        assertThat(down.out()).contains("No Space was running");
        assertThat(down.err()).contains("credential-svc kept dying", "was killed");
    }

    private void killedProcesses_areRestarted_whileTheOthersKeepRunning() throws Exception {
        List<ProcessHandle> before = processes(home);
        List<ProcessHandle> killed =
                List.of(process(home, "--port=" + ports.database()), process(home, "/postgresql-service/"));
        Files.write(home.log("egress"), new byte[10 << 20], StandardOpenOption.APPEND);

        killed.forEach(ProcessHandle::destroyForcibly);

        Eventually.get(
                () -> Unchecked.get(() -> Files.readString(home.log("supervisor"))),
                log -> log.contains("PostgreSQL is up again") && log.contains("postgresql-service is up again"));
        assertThat(processes(home)).hasSameSizeAs(before);
        assertThat(before).filteredOn(process -> !process.isAlive()).hasSameElementsAs(killed);
        assertThat(Path.of(home.log("egress") + ".1")).content().contains("Listening on");
    }

    private void serviceThatKeepsDying_isNamedWithItsLog(Cli again) throws Exception {
        Files.delete(restored.keysFile(Service.CREDENTIAL));
        process(restored, "/credential-svc/").destroyForcibly();
        String[] named = {
            "credential-svc keeps dying", restored.log("credential").toString()
        };

        Eventually.get(
                () -> Unchecked.get(() -> Supervisor.of(restored).orElseThrow().outages()),
                outages -> !outages.isEmpty());
        assertThat(again.run("up", "--detach").expect(1).err()).contains(named);
        assertThat(again.run("assistant", "list", "--team", "acme").err()).contains(named);
        assertThat(again.run("doctor").expect(1).out()).contains(named);
        assertThat(restored.log("supervisor")).content().contains(named).contains("postern.keys.file");
    }

    private static List<ProcessHandle> processes(Home of) throws IOException {
        return ProcessHandle.of(Supervisor.of(of).orElseThrow().pid())
                .orElseThrow()
                .children()
                .toList();
    }

    private static ProcessHandle process(Home of, String argument) throws IOException {
        return processes(of).stream()
                .filter(process -> process.info().commandLine().orElse("").contains(argument))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void up_portInUse_namesThePortAndTheRemedy() throws Exception {
        try (ServerSocket taken =
                new ServerSocket(ports.url(Service.CONTROLLER).getPort(), 1, InetAddress.getLoopbackAddress())) {
            assertThat(cli.run("up", "--detach").expect(1).err())
                    .contains("port " + taken.getLocalPort(), "POSTERN_PORT_OFFSET");
            assertThat(cli.run("doctor").expect(1).out()).containsPattern("FIX +space +port");
        }
        assertThat(cli.run("doctor", "--json").expect(0).json().path("ok").asBoolean())
                .isTrue();
    }

    @Test
    void up_directoryWithOtherFiles_isLeftAlone() throws Exception {
        Path notes = Files.writeString(Files.createDirectory(home.directory()).resolve("notes.txt"), "mine");

        assertThat(cli.run("up").expect(1).err()).contains("not a Space's");
        assertThat(home.directory()).isDirectoryNotContaining(entry -> !entry.equals(notes));
    }

    private void rotateKilledMidway_resumesAndDropsTheOldKey(String brain) throws Exception {
        cli.with("POSTERN_TOKEN", brain).run("key", "rotate").expect(1);
        assertThat(keyIds()).containsExactly("k1");

        try (Connection database = DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + ports.database() + "/postern",
                        "postgres",
                        Files.readString(home.directory().resolve("secrets/postgres.password")));
                Statement statement = database.createStatement()) {
            // While this row is held it cannot be resealed, so the kill comes before the end.
            database.setAutoCommit(false);
            statement.execute("select from postern_credential.stored_inputs for update");
            try (Cli.Running killed = cli.start("key", "rotate")) {
                killed.readThrough("Added key");
                assertThat(cli.run("key", "rotate").expect(1).err()).contains("rotation-running");
                killed.process().destroyForcibly();
            }
        }
        List<String> both = keyIds();
        assertThat(both).hasSize(2);

        Cli.Run resumed = cli.run("key", "rotate").expect(0);
        assertThat(resumed.err()).contains("Resuming the rotation to key " + both.get(1));
        assertThat(resumed.out()).contains("credential.keys.json: k1", "still need the old keys");
        assertThat(keyIds()).isEqualTo(both);

        JsonNode dropped =
                cli.run("key", "rotate", "--drop-old", "--json").expect(0).json();
        assertThat(dropped.at("/controller/dropped")).isEqualTo(StrictJson.strings(List.of("k1")));
        assertThat(keyIds()).containsExactly(both.get(1));
    }

    private void up_missingOrWrongKeyFile_stopsAndReplacesNothing(byte[] wrong) throws Exception {
        Path keys = restored.keysFile(Service.CREDENTIAL);
        Path right = Files.move(keys, cli.directory().resolve("right"));
        assertThat(in(restored).run("up", "--detach").expect(1).err()).contains("keys.json is missing");
        assertThat(keys).doesNotExist();

        PrivateFiles.write(keys, wrong);
        assertThat(in(restored).run("up", "--detach").expect(1).err()).contains("postern.keys.file does not open");
        assertThat(keys).hasBinaryContent(wrong);
        Files.move(right, keys, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Runs the first block of commands under a heading of the manual. */
    private static void runAsDocumented(Cli shell, String heading) throws Exception {
        String page = Files.readString(Cli.ROOT.resolve("docs/keys.md"));
        Matcher block =
                Pattern.compile("(?s)" + heading + "\n.*?```sh\n(.*?)```").matcher(page);
        assertThat(block.find()).as(heading).isTrue();
        shell.execute("", List.of("sh", "-euc", block.group(1))).expect(0);
    }

    private List<String> keyIds() throws IOException {
        return StrictJson.parse(Files.readAllBytes(home.keysFile(Service.CREDENTIAL)))
                .path("keys")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
    }

    private Cli in(Home other) {
        return cli.with("POSTERN_HOME", other.directory().toString());
    }
}
