package dev.postern.e2e.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.e2e.harness.Daemon;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import io.restassured.response.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GitHub's and Stripe's own documents. Run by {@code ./postern test --large}, which installs them. */
@UsesSpace
class LargeDocuments {
    private static final String STRIPE_HOST = "api.stripe.com";

    @Test
    void github_isListedInUnder8KiB_andSearchFindsWhatATaskNeeds(Space space, @TempDir Path directory)
            throws Exception {
        Team team = space.newTeam();
        install(new Imports(team, directory), "github", "POSTERN_GITHUB_DOCUMENT", "a-token-that-is-never-sent");
        Mcp mcp = new Mcp(team);
        List<String> missed = new ArrayList<>();
        List<String> tasks =
                Files.readAllLines(Installation.current().root().resolve("e2e/src/test/resources/search-tasks.tsv"))
                        .stream()
                        .filter(line -> !line.startsWith("#"))
                        .toList();

        for (String task : tasks) {
            String[] parts = task.split("\t", 2);
            List<String> right = List.of(parts[1].split(" ", -1));
            right.forEach(action -> Mcp.success(mcp.call("postern-describe-action", Map.of("action", action))));
            List<String> found = Mcp.success(mcp.call("postern-search-actions", Map.of("query", parts[0], "limit", 5)))
                    .findValuesAsText("action");
            if (Collections.disjoint(right, found)) {
                missed.add(parts[0] + ": " + found);
            }
        }

        int listed = StrictJson.write(mcp.send("tools/list", Map.of())).length;
        System.out.printf(
                "tools/list has %d bytes. Search found %d of %d, and missed %s%n",
                listed, tasks.size() - missed.size(), tasks.size(), missed);
        assertThat(listed).isLessThan(8_192);
        assertThat(tasks).hasSize(40);
        assertThat(missed).hasSizeLessThanOrEqualTo(4);
    }

    @Test
    @SuppressWarnings("try") // The server only has to run.
    void stripeMock_acceptsAGeneratedCallOfEachOperation(Space space, @TempDir Path directory) throws Exception {
        int port = Daemon.freePort();
        space.restart(
                Service.EGRESS,
                Map.of(
                        "postern.egress.host-map.\"" + STRIPE_HOST + "\"",
                        "127.0.0.1:" + port,
                        "postern.egress.plain-http",
                        STRIPE_HOST));
        Team team = space.newTeam();
        Imports imports = new Imports(team, directory);
        install(imports, "stripe", "POSTERN_STRIPE_DOCUMENT", "sk_test_0123456789abcdefghijklmn");
        String file = team.uploadFile("a.txt", "text".getBytes(UTF_8)).path("id");
        List<ActionContract> actions = Admitted.of(ApiProject.build(SourcePackage.collect(imports.project("stripe"))))
                .policy()
                .contract()
                .actions();

        try (Daemon mock = Daemon.start(
                port,
                directory.resolve("log"),
                System.getenv("POSTERN_STRIPE_MOCK"),
                "-http-addr",
                "127.0.0.1:" + port,
                "-https-addr",
                "127.0.0.1:0")) {
            for (boolean optionalToo : List.of(false, true)) {
                List<String> refused = new ArrayList<>();
                for (ActionContract action : actions) {
                    ObjectNode input = ((ObjectNode) sample(
                                    action.operation().orElseThrow().details().input(), optionalToo, file))
                            .without(ApiOperation.FIELDS);
                    Response response = team.invoke("stripe", action.id(), input.toString());
                    if (!"completed".equals(response.path("status"))) {
                        refused.add(action.id() + ": "
                                + Objects.toString(response.path("failure.message"), response.asString()));
                    }
                }
                System.out.printf(
                        "stripe-mock accepted %d of %d calls with %s members%n%s%n",
                        actions.size() - refused.size(),
                        actions.size(),
                        optionalToo ? "all" : "the required",
                        String.join("\n", refused));
                assertThat(refused.size()).isLessThanOrEqualTo(actions.size() / 20);
            }
        } finally {
            space.restart(Service.EGRESS);
        }
    }

    private static void install(Imports imports, String id, String variable, String secret) throws Exception {
        JsonNode report = imports.write(id, System.getenv(variable), "--include-sensitive", "*");
        System.out.println(report);
        assertThat(report.path("imported").asDouble()
                        / report.path("operations").asInt())
                .isGreaterThanOrEqualTo(0.98);
        imports.cli().run("assistant", "check", imports.project(id).toString()).expect(0);
        imports.install(id, secret);
    }

    /** A value that fits a schema, made from the schema alone. */
    private static JsonNode sample(JsonNode schema, boolean optionalToo, String file) {
        if (schema.has("enum")) {
            return schema.path("enum")
                    .valueStream()
                    .max(Comparator.comparing(value -> value.asText().length()))
                    .orElseThrow();
        }
        if (schema.has("anyOf")) {
            return sample(schema.path("anyOf").path(0), optionalToo, file);
        }
        return switch (schema.path("type").isArray()
                ? schema.path("type").path(0).asText()
                : schema.path("type").asText()) {
            case "object" -> {
                ObjectNode object = StrictJson.object();
                List<String> required = schema.path("required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList();
                schema.path("properties").forEachEntry((name, member) -> {
                    if ((optionalToo && !name.equals("expand")) || required.contains(name)) {
                        object.set(
                                name,
                                name.equals(ApiOperation.FILE_ID)
                                        ? TextNode.valueOf(file)
                                        : sample(member, optionalToo, file));
                    }
                });
                yield object.isEmpty() && schema.path("additionalProperties").isObject()
                        ? object.set("key", sample(schema.path("additionalProperties"), optionalToo, file))
                        : object.isEmpty()
                                        && !schema.path("properties").isEmpty()
                                        && !schema.path("properties").has(ApiOperation.FIELDS)
                                ? first(schema.path("properties"), file)
                                : object;
            }
            case "array" -> StrictJson.array().add(sample(schema.path("items"), optionalToo, file));
            case "integer", "number" -> StrictJson.parse(schema.path("minimum").asText("1"));
            case "boolean" -> BooleanNode.TRUE;
            default -> TextNode.valueOf("a1");
        };
    }

    /** A form cannot carry an empty object, so it gets one member. */
    private static JsonNode first(JsonNode members, String file) {
        return members.propertyStream()
                .filter(member -> !member.getKey().equals("expand"))
                .limit(1)
                .<ObjectNode>map(
                        member -> StrictJson.object().set(member.getKey(), sample(member.getValue(), false, file)))
                .findFirst()
                .orElse(StrictJson.object());
    }
}
