package dev.postern.e2e.monitoring;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static io.restassured.RestAssured.get;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an orchestrator relies on: health that tells the truth, and a stop that loses no work. */
@UsesSpace
class ReadinessTest {
    private final Space space;

    ReadinessTest(Space space) {
        this.space = space;
    }

    @Test
    void health_sandboxBreaks_turnsOff_andTheJsonLogSaysWhy(@TempDir Path directory) throws IOException {
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path bubblewrap = Files.writeString(directory.resolve("bwrap"), "#!/bin/sh\nexec /usr/bin/bwrap \"$@\"\n");
        Files.setPosixFilePermissions(bubblewrap, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (ServiceProcess replica = space.startReplica(
                CONTROLLER,
                Map.of(
                        "postern.sandbox.bubblewrap",
                        bubblewrap.toString(),
                        "quarkus.log.console.json.enabled",
                        "true"))) {
            Files.writeString(bubblewrap, "#!/bin/sh\nexit 1\n");

            assertThat(unhealthy(replica)).isEqualTo("the sandbox is unavailable");
            assertThat(replica.output().lines().filter(line -> !line.isBlank()).map(StrictJson::parse))
                    .anyMatch(record -> record.path("level").asText().equals("ERROR")
                            && record.path("message").asText().startsWith("The sandbox does not work"));
        }
    }

    @Test
    void sigterm_turnsHealthOff_andFinishesEveryAttempt_evenOneWhoseCallerHungUp() throws IOException {
        Team team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "desk-value");
        CountDownLatch stopping = new CountDownLatch(1);
        CountDownLatch answered = new CountDownLatch(1);
        space.provider().reset();
        space.provider().on("/notes/awaited", after(stopping)).on("/notes/abandoned", after(answered));

        try (ServiceProcess replica = space.startReplica(CONTROLLER, Map.of("quarkus.shutdown.delay", "1s"))) {
            // Leaves the artifact unpacked, so that both attempts start at once.
            team.at(replica.url())
                    .invoke("desk", "write-note", Map.of("note", "first"))
                    .then()
                    .statusCode(200);
            CompletableFuture<Response> awaited = CompletableFuture.supplyAsync(
                    () -> team.at(replica.url()).invoke("desk", "write-note", Map.of("note", "awaited")));
            try (Socket caller =
                    new Socket(replica.url().getHost(), replica.url().getPort())) {
                caller.getOutputStream().write(invocation(team, "abandoned"));
                Eventually.get(() -> space.provider().requests(), seen -> seen.size() == 4);
            }

            replica.process().destroy();
            assertThat(unhealthy(replica)).isEqualTo("the service is stopping");
            Eventually.get(() -> isListening(replica), listening -> {
                stopping.countDown();
                return !listening;
            });
            answered.countDown();

            assertThat(awaited.join().<String>path("status")).isEqualTo("completed");
            replica.process().onExit().join();
        }
        assertThat(team.captain().get(team.path("/operations")).<List<String>>path("operations.status"))
                .containsExactly("completed", "completed", "completed");
    }

    @Test
    void start_databaseWithoutTlsWhereAnAuthorityIsNamed_isRefused(@TempDir Path directory) throws IOException {
        Path authority =
                Files.writeString(directory.resolve("ca.pem"), space.authority().pem());

        assertThat(space.failToStart(CREDENTIAL, Map.of("postern.database.ca-file", authority.toString())))
                .contains("The server does not support SSL");
    }

    private static Reply after(CountDownLatch latch) {
        return (request, out) -> {
            latch.await();
            Reply.json(200, "{}").send(request, out);
        };
    }

    private static byte[] invocation(Team team, String note) {
        String body = "{\"input\":{\"note\":\"" + note + "\"}}";
        return String.join(
                        "\r\n",
                        "POST " + team.path("/assistants/desk/actions/write-note") + " HTTP/1.1",
                        "Host: localhost",
                        "Authorization: Bearer " + team.brainToken(),
                        "Content-Type: application/json",
                        "Content-Length: " + body.length(),
                        "",
                        body)
                .getBytes(US_ASCII);
    }

    private static boolean isListening(ServiceProcess replica) {
        try (Socket probe = new Socket(replica.url().getHost(), replica.url().getPort())) {
            return probe.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    private static String unhealthy(ServiceProcess replica) {
        return Eventually.get(
                        () -> get(replica.discoveryUrl().resolve("/healthz")), health -> health.statusCode() == 503)
                .path("error");
    }
}
