package dev.postern.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.chain.ChainVerifier;
import dev.postern.cli.client.SpaceClient;
import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.KeyFiles;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The two promises: a program written for a release keeps working, and what a release stored opens whole. */
class ReleasesTest {
    private static final String RELEASES = "dev.postern.e2e.release.Release#all";
    private static final Map<String, String> KEEP_EVERYTHING = Map.of(
            "postern.controller.journal-retention", "36500d",
            "postern.audit.retention", "36500d");

    @ParameterizedTest
    @MethodSource(RELEASES)
    void surface_hasAllThatAReleaseHad(Release release) throws Exception {
        var current = Surface.current();

        assertThat(release.surface())
                .isNotEmpty()
                .filteredOn(line -> !current.contains(line))
                .as("removed")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(RELEASES)
    void databaseAndArtifact_openWhole(Release release) throws Exception {
        assumeTrue(
                System.getenv("POSTERN_UV") != null || "true".equals(System.getenv("CI")),
                "needs Python 3.14, which ./postern test provides");
        Remembered then = release.remembered();
        try (Space space = Space.withoutServices()) {
            release.restore(space);
            space.start(List.of(Service.values()), KEEP_EVERYTHING);
            Team team = new Team(space.url(Service.CONTROLLER), then.team(), then.captainToken(), then.brainToken());

            then.answers()
                    .forEach((path, answer) -> assertThat(leaves(answer(team, path, release)))
                            .as(path)
                            .containsAllEntriesOf(lasting(answer)));
            assertThat(team.invokeWithKey("k", "desk", "write-note", Map.of("note", "one"))
                            .<String>path("operation_id"))
                    .isEqualTo(then.operation());
            assertThat(space.provider().requests()).isEmpty();
            assertThat(team.invoke("desk", "write-note", Map.of("note", "two")).<String>path("result.text"))
                    .isEqualTo("two");
            assertThat(space.provider().requests())
                    .map(request -> request.header("X-Key").orElseThrow())
                    .containsExactly("desk-value", "desk-value");
            if (then.answers().containsKey(team.path("/connections"))) {
                assertRuleAndConnectionApply(space, team);
            }
            assertThat(team.answer(team.invoke("desk", "by-password", Map.of()), "a long password")
                            .<String>path("status"))
                    .isEqualTo("completed");
            assertThat(new Captain(space, team, passkey(space, then)).signIn().statusCode())
                    .isEqualTo(200);
            assertEveryEnvelopeOpens(space);
            assertChainsGoOn(space);
        }
    }

    private static void assertRuleAndConnectionApply(Space space, Team team) {
        assertThat(team.answer(team.invoke("api", "read", Map.of("path", "held")), true)
                        .<String>path("status"))
                .isEqualTo("completed");
        assertThat(space.provider().requests("/held"))
                .map(request -> request.header("Authorization").orElseThrow())
                .containsExactly("Bearer shared-value");
    }

    /** A grant's access token has expired since the release, and a Service gives today's version. Neither is a loss. */
    private static JsonNode answer(Team team, String path, Release release) {
        JsonNode answer =
                StrictJson.parse(team.captain().get(path).asString().replace("\"refresh-required\"", "\"connected\""));
        if (answer.get("driver") instanceof ObjectNode driver) {
            assertThat(driver.path("version").asText()).isEqualTo(Installation.VERSION);
            driver.put("version", release.version());
        }
        return answer;
    }

    /** Moving a record to a new key opens it. */
    private static void assertEveryEnvelopeOpens(Space space) throws Exception {
        KeyFiles.activate(space, "later");
        Eventually.get(() -> space.operator().post("/v1/keys/reseal"), report -> KeyFiles.allUnder("later", report));
    }

    private static void assertChainsGoOn(Space space) throws Exception {
        Map<String, ChainVerifier> chains = new HashMap<>();
        new SpaceClient(space.url(Service.CONTROLLER), space.home().operatorToken())
                .audit()
                .read(link -> chains.computeIfAbsent(link.chain(), name -> new ChainVerifier(Optional.empty()))
                        .accept(link));
        assertThat(chains)
                .hasSize(2)
                .allSatisfy((name, chain) -> assertThat(chain.damage()).isEmpty());
    }

    private static Authenticator passkey(Space space, Remembered then) throws GeneralSecurityException {
        KeyFactory factory = KeyFactory.getInstance("EC");
        Authenticator key = new Authenticator(space.adminOrigin(), "EC");
        key.id = then.passkeyId();
        key.counter = 100;
        key.keys = new KeyPair(
                factory.generatePublic(new X509EncodedKeySpec(then.passkeyPublic())),
                factory.generatePrivate(new PKCS8EncodedKeySpec(then.passkeyPrivate())));
        return key;
    }

    /** Asking uses the Captain's token again. */
    private static Map<String, JsonNode> lasting(JsonNode answer) {
        Map<String, JsonNode> leaves = leaves(answer);
        leaves.remove("/tokens/0/used_at");
        return leaves;
    }

    /** Each value by its pointer, so that a later release may add members. */
    private static Map<String, JsonNode> leaves(JsonNode json) {
        Map<String, JsonNode> leaves = new HashMap<>(json.isValueNode() ? Map.of("", json) : Map.of());
        json.forEachEntry(
                (name, member) -> leaves(member).forEach((rest, value) -> leaves.put("/" + name + rest, value)));
        IntStream.range(0, json.isArray() ? json.size() : 0)
                .forEach(at -> leaves(json.get(at)).forEach((rest, value) -> leaves.put("/" + at + rest, value)));
        return leaves;
    }
}
