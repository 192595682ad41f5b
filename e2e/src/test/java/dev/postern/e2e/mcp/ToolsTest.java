package dev.postern.e2e.mcp;

import static dev.postern.e2e.mcp.Mcp.GET_RESULT;
import static dev.postern.e2e.mcp.Mcp.UPLOAD;
import static dev.postern.e2e.mcp.Mcp.error;
import static dev.postern.e2e.mcp.Mcp.operationId;
import static dev.postern.e2e.mcp.Mcp.success;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a model reads when it calls a tool. Every {@link Mcp#error} also checks that the result is text only. */
@UsesSpace
class ToolsTest {
    private static final String WRITE = "desk_write-note";
    private static final String KEY = "postern_idempotency_key";

    private static Mcp mcp;
    private static Provider provider;

    @BeforeAll
    static void install(Space space) {
        provider = space.provider();
        mcp = new Mcp(space.newTeamWithDefaults());
        mcp.team().install(Fixture.resource("desk"));
        mcp.team().setSecret("desk", "desk-key", "the desk's key");
    }

    @BeforeEach
    void resetProvider() {
        provider.reset();
    }

    @Test
    void call_badArguments_saysWhatToFixAndRunsNothing(Space space) {
        assertThat(error(mcp.call(WRITE, Map.of("note", 7, "canary", "canary"))))
                .contains("input-invalid", "/note: must be of type \"string\"", "started nothing")
                .doesNotContain("canary");
        assertThat(error(mcp.call(WRITE, Map.of("note", "a", KEY, 7)))).contains("key is a string");
        assertThat(error(mcp.call(GET_RESULT, Map.of("operation_id", "none")))).contains("operation-not-found");
        assertThat(error(mcp.call(GET_RESULT, Map.of("operation_id", "none", "wait_seconds", 51))))
                .contains("0 to 50");
        assertThat(provider.requests()).isEmpty();
        assertThat(space.audit(Service.CONTROLLER).lines())
                .anyMatch(line -> line.contains(mcp.team().id() + "/" + WRITE) && line.contains("input-invalid"));
    }

    @Test
    void call_thatWaits_saysWhereAPersonAnswers_andNothingOverMcpDoes() {
        JsonNode waiting = mcp.call(WRITE, Map.of("note", "a"));
        String id = operationId(waiting);
        String request = mcp.team().operation(id).path("request.id");

        assertThat(error(waiting))
                .contains(
                        "Waiting for a person",
                        GET_RESULT + " with {\"operation_id\":\"" + id + "\"}",
                        mcp.team().operation(id).<String>path("url"),
                        "./postern request answer " + mcp.team().id() + " " + request);
        assertThat(error(mcp.call(GET_RESULT, Map.of("operation_id", id, "value", true))))
                .contains("unknown member");
        JsonNode resumed = mcp.send(
                "tools/call",
                Map.of(
                        "name",
                        GET_RESULT,
                        "arguments",
                        Map.of("operation_id", id, "wait_seconds", 0),
                        "requestState",
                        request,
                        "inputResponses",
                        Map.of(request, Map.of("action", "accept"))));
        assertThat(error(resumed.path("result"))).isEqualTo(error(waiting));
        assertThat(provider.requests()).isEmpty();

        mcp.answer(waiting, true);

        assertThat(success(result(waiting)).at("/result/text").asText()).isEqualTo("a");
        assertThat(provider.requests("/notes")).hasSize(1);
    }

    @Test
    void result_ofADeniedRequest_doesNotInviteAnotherTry() {
        JsonNode waiting = mcp.call(WRITE, Map.of("note", "a"));
        mcp.answer(waiting, false);

        assertThat(error(result(waiting))).contains("request-denied", "no_effect", "Do not call it again");
    }

    @Test
    void result_ofAnotherCallersOperation_isNotFound() {
        String captains = mcp.team()
                .captain()
                .body(Map.of("input", Map.of("operation", "x")))
                .post(mcp.team().path("/assistants/desk/actions/find-note"))
                .path("operation_id");

        assertThat(error(mcp.call(GET_RESULT, Map.of("operation_id", captains))))
                .contains("operation-not-found");
    }

    @Test
    void key_asArgumentMetaOrHeader_namesOneOperation() {
        JsonNode waiting = mcp.call(WRITE, Map.of("note", "é", KEY, "once"));
        assertThat(operationId(mcp.call(WRITE, Map.of("note", "é", KEY, "once"))))
                .isEqualTo(operationId(waiting));
        assertThat(mcp.team().operation(operationId(waiting)).<Map<String, ?>>path("request.input"))
                .containsOnlyKeys("note");
        assertThat(error(mcp.call(WRITE, Map.of("note", "b", KEY, "once")))).contains("idempotency-conflict");

        Map<String, String> meta = Map.of("dev.postern/idempotency-key", "twice");
        JsonNode first = mcp.call(WRITE, Map.of("note", "a"), meta);
        mcp.answer(first, true);

        assertThat(success(mcp.call(WRITE, Map.of("note", "a"), meta))).hasToString("{\"text\":\"a\"}");
        assertThat(mcp.team()
                        .invokeWithKey("twice", "desk", "write-note", Map.of("note", "a"))
                        .<String>path("operation_id"))
                .isEqualTo(operationId(first));
        assertThat(provider.requests("/notes")).hasSize(1);
    }

    @Test
    void failure_afterARefusedCall_saysWhatIsAllowed_andThatRepeatingWillNotHelp() {
        JsonNode waiting = mcp.call(WRITE, Map.of("note", "a/b"));
        String reason = mcp.answer(waiting, true).path("calls[0].reason");

        assertThat(error(result(waiting)))
                .contains(
                        "action-failed",
                        "GET api.example.com, refused: " + reason,
                        "no_effect",
                        "Allowed: GET /notes/*",
                        "repeating it will not help")
                .doesNotContain("safe to repeat");
    }

    @Test
    void failure_afterAWrite_isUncertainUntilAPersonSettlesIt() {
        provider.on("/notes", Reply.hangUp()).on("/notes/lookup", Reply.json(500, "{}"));
        Map<String, String> arguments = Map.of("note", "a", KEY, "lost");
        JsonNode waiting = mcp.call(WRITE, arguments);
        mcp.answer(waiting, true);

        assertThat(error(mcp.call(WRITE, arguments)))
                .contains("POST api.example.com, failed", "uncertain", "not safe to repeat");

        mcp.team()
                .captain()
                .body(Map.of("outcome", "occurred"))
                .post(mcp.team().path("/operations/" + operationId(waiting) + "/resolution"));

        assertThat(error(mcp.call(WRITE, arguments))).contains("took effect", "Do not repeat");
        assertThat(success(result(waiting)).path("status").asText()).isEqualTo("completed");
        assertThat(provider.requests("/notes")).hasSize(1);
    }

    @Test
    void upload_thenApproval_deliversTheBytes() {
        JsonNode file = success(mcp.call(UPLOAD, Map.of("name", "é.txt", "text", "naïve")));
        JsonNode waiting =
                mcp.call("desk_weigh", Map.of("document", file.path("id").asText(), "ask", true));
        mcp.answer(waiting, true);

        assertThat(success(result(waiting)).at("/result/text").asText())
                .startsWith("é.txt ")
                .endsWith(Digest.of("naïve".getBytes(UTF_8)).hex());
        assertThat(success(mcp.call(UPLOAD, Map.of("name", "a", "base64", "bmHDr3Zl")))
                        .path("sha256"))
                .isEqualTo(file.path("sha256"));
        assertThat(error(mcp.call(UPLOAD, Map.of("name", "a")))).contains("exactly one");
        assertThat(error(mcp.call(UPLOAD, Map.of("name", "a", "base64", "?")))).contains("standard base64");
        assertThat(error(mcp.call(UPLOAD, Map.of("name", "a", "text", "a".repeat(1_048_577)))))
                .contains("file-too-large", "/files?name=");
    }

    /** The Team has 68 places, which callers waiting for one result fill. */
    @Test
    void call_overTheTeamsLimit_saysWhenToComeBack(Space space) throws InterruptedException {
        Mcp busy = new Mcp(space.newTeamWithDefaults());
        busy.team().install(Fixture.resource("desk"));
        JsonNode waiting = busy.call(WRITE, Map.of("note", "a"));
        CountDownLatch refused = new CountDownLatch(1);
        CompletableFuture<List<JsonNode>> readers = CompletableFuture.supplyAsync(() -> Concurrently.run(81, n -> {
            JsonNode result = busy.call(GET_RESULT, Map.of("operation_id", operationId(waiting), "wait_seconds", 50));
            refused.countDown();
            return result;
        }));
        assertThat(refused.await(2, MINUTES)).isTrue();

        JsonNode flooded = busy.call(GET_RESULT, Map.of("operation_id", operationId(waiting), "wait_seconds", 1));
        busy.answer(waiting, false);

        assertThat(error(flooded)).contains("queue-full", "Try again in 1 s", "started nothing");
        assertThat(readers.join())
                .map(Mcp::error)
                .filteredOn(text -> text.contains("request-denied"))
                .hasSize(80);
    }

    private static JsonNode result(JsonNode earlier) {
        return mcp.call(GET_RESULT, Map.of("operation_id", operationId(earlier)));
    }
}
