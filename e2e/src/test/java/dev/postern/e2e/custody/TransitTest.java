package dev.postern.e2e.custody;

import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Daemon;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class TransitTest {
    @Test
    @SuppressWarnings("try") // The servers only have to run.
    void wrappedKeyRing_opensWhatWasSealedBefore_andAWrongOrUnreachableKeyStopsTheStart(
            Space space, @TempDir Path directory) throws Exception {
        assumeTrue(
                System.getenv("POSTERN_VAULT_PROGRAMS") != null || "true".equals(System.getenv("CI")),
                "needs Vault, which ./postern test provides");
        Team team = Forge.install(space.newTeam());
        Path ring = Files.copy(space.home().keysFile(CREDENTIAL), directory.resolve("keys.json"));
        List<String> plain = StrictJson.parse(Files.readAllBytes(ring))
                .path("keys")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        int port = Daemon.freePort();
        String address = "http://127.0.0.1:" + port;
        String token = Secret.randomToken().reveal();
        Map<String, String> settings = new HashMap<>(Map.of(
                "postern.keys.transit.key",
                address + "/v1/transit/keys/postern",
                "postern.keys.transit.token-file",
                Files.writeString(directory.resolve("token"), token + "\r\n").toString()));
        Files.write(
                Files.createDirectory(directory.resolve("home")).resolve("postern.properties"),
                settings.entrySet().stream().map(Object::toString).toList());
        settings.put("postern.keys.file", ring.toString());
        Cli cli = new Cli(directory);
        assertThat(cli.run("key", "wrap", ring.toString()).expect(1).err()).contains("cannot be reached");

        try (Daemon vault = Daemon.start(
                port,
                directory.resolve("log"),
                System.getenv("POSTERN_VAULT_PROGRAMS") + "/vault",
                "server",
                "-dev",
                "-dev-no-store-token",
                "-dev-root-token-id=" + token,
                "-dev-listen-address=127.0.0.1:" + port)) {
            Supplier<RequestSpecification> request =
                    () -> RestAssured.given().baseUri(address).header("X-Vault-Token", token);
            Eventually.get(
                    () -> request.get()
                            .body("{\"type\":\"transit\"}")
                            .post("/v1/sys/mounts/transit")
                            .statusCode(),
                    status -> status == 204);
            Stream.of("postern", "other")
                    .forEach(name -> request.get()
                            .body("{}")
                            .post("/v1/transit/keys/" + name)
                            .then()
                            .statusCode(200));

            cli.run("key", "wrap", ring.toString()).expect(0);

            assertThat(Files.readString(ring)).contains("vault:v1:").doesNotContain(plain);
            try (ServiceProcess replica = space.startReplica(CREDENTIAL, settings)) {
                assertThat(Space.request(replica.url(), space.token(Service.EGRESS))
                                .body(Map.of("inputs", List.of(Map.of("id", "key", "host", "api.example.com"))))
                                .post(team.path("/assistants/forge/stored-inputs/open"))
                                .<String>path("values[0].value"))
                        .isEqualTo(Messenger.KEY);
            }
            settings.put("postern.keys.transit.key", address + "/v1/transit/keys/other");
            assertThat(space.failToStart(CREDENTIAL, settings))
                    .contains("is not the key that wrapped the key file")
                    .doesNotContain(token);
        }

        assertThat(space.failToStart(CREDENTIAL, settings)).contains("transit/keys/other cannot be reached");
    }
}
