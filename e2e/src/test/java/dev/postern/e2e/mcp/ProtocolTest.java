package dev.postern.e2e.mcp;

import static dev.postern.e2e.mcp.Mcp.json;
import static dev.postern.e2e.mcp.Mcp.message;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The transport and JSON-RPC, which need no Assistant. */
@UsesSpace
class ProtocolTest {
    private static final String STATELESS = "2026-07-28";
    private static final Map<String, ?> PING = message("ping", Map.of());
    private static final Map<String, ?> INITIALIZED = Map.of("jsonrpc", "2.0", "method", "notifications/initialized");

    private static Mcp mcp;

    @BeforeAll
    static void createTeam(Space space) {
        mcp = new Mcp(space.newTeam());
    }

    @ParameterizedTest
    @CsvSource({
        "2024-11-05, 2024-11-05",
        "2025-03-26, 2025-03-26",
        "2025-06-18, 2025-06-18",
        "2025-11-25, 2025-11-25",
        "2026-07-28, 2025-11-25",
        "1999-01-01, 2025-11-25"
    })
    void initialize_agreesOnARevision_andOpensNoSession(String offered, String agreed) {
        Response response = mcp.post(mcp.request(), message("initialize", Map.of("protocolVersion", offered)));

        assertThat(response.<String>path("result.protocolVersion")).isEqualTo(agreed);
        assertThat(response.<String>path("result.serverInfo.name")).isEqualTo("postern");
        assertThat(response.<Map<String, ?>>path("result.capabilities")).containsOnlyKeys("tools");
        assertThat(response.header("Mcp-Session-Id")).isNull();
    }

    @Test
    void notification_isAcceptedWithoutABody() {
        Response response = mcp.post(mcp.request(), INITIALIZED);

        assertThat(response.statusCode()).isEqualTo(202);
        assertThat(response.asString()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "DELETE"})
    void sessions_areNotOffered_norAStreamToWhoeverTakesNone(String method) {
        mcp.team()
                .brain()
                .accept("application/json")
                .request(method, mcp.team().path("/mcp"))
                .then()
                .statusCode(405)
                .header("Allow", "POST");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc":"2.0","id":"a","method":"ping"}                                   | 200 |      0 | "a"
            {"jsonrpc":"2.0","id":7,"method":"ping"                                      | 400 | -32700 |
            {"jsonrpc":"2.0","id":7,"id":8,"method":"ping"}                              | 400 | -32700 |
            ''                                                                           | 400 | -32700 |
            "ping"                                                                       | 400 | -32600 |
            []                                                                           | 400 | -32600 |
            {"jsonrpc":"1.0","id":7,"method":"ping"}                                     | 400 | -32600 | 7
            {"jsonrpc":"2.0","id":null,"method":"ping"}                                  | 400 | -32600 |
            {"jsonrpc":"2.0","id":7,"result":{"action":"accept"}}                        | 400 | -32600 | 7
            {"jsonrpc":"2.0","id":7,"method":"ping","params":[]}                         | 400 | -32600 | 7
            {"jsonrpc":"2.0","id":7,"method":"resources/list"}                           | 200 | -32601 | 7
            {"jsonrpc":"2.0","id":7,"method":"initialize"}                               | 200 | -32602 | 7
            {"jsonrpc":"2.0","id":7,"method":"tools/list","params":{"cursor":"2"}}       | 200 | -32602 | 7
            {"jsonrpc":"2.0","id":7,"method":"tools/call"}                               | 200 | -32602 | 7
            {"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"canary"}}    | 200 | -32602 | 7
            """)
    void malformedMessage_getsItsJsonRpcError(String body, int status, int code, String id) {
        Response response = mcp.post(mcp.request(), body);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(json(response).at("/error/code").asInt()).isEqualTo(code);
        assertThat(json(response).path("id").toString()).isEqualTo(id == null ? "" : id);
        assertThat(response.asString()).doesNotContain("canary");
    }

    @Test
    void body_ofAnotherTypeOrOverTheBound_isRefused() {
        mcp.post(mcp.request().contentType("text/plain"), "{}").then().statusCode(415);
        mcp.post(mcp.request(), " ".repeat(2_097_153)).then().statusCode(413);
    }

    @Test
    void batch_isServedOnlyInTheRevisionThatHasIt() {
        List<?> batch = List.of(PING, INITIALIZED, message("other", Map.of()));

        JsonNode replies = json(mcp.post(mcp.request(), batch));

        assertThat(replies).hasSize(2);
        assertThat(replies.at("/0/result").isObject()).isTrue();
        assertThat(replies.at("/1/error/code").asInt()).isEqualTo(-32601);
        mcp.post(mcp.request(), Collections.nCopies(17, PING)).then().statusCode(400);
        mcp.post(mcp.request().header("MCP-Protocol-Version", "2025-06-18"), batch)
                .then()
                .statusCode(400);
    }

    @Test
    void discover_needsNoHandshake_andMayNotBeCached() {
        JsonNode result = json(stateless("server/discover", STATELESS, STATELESS, "server/discover", null))
                .path("result");

        assertThat(result.path("supportedVersions")).map(JsonNode::asText).contains(STATELESS, "2025-06-18");
        assertThat(result.path("resultType").asText()).isEqualTo("complete");
        assertThat(result.path("ttlMs") + " " + result.path("cacheScope")).isEqualTo("0 \"private\"");
        assertThat(result.at("/_meta/io.modelcontextprotocol~1serverInfo/name").asText())
                .isEqualTo("postern");
    }

    @ParameterizedTest
    @CsvSource({
        "tools/call, 2026-07-28, 2026-07-28, tools/call, postern-get-result,                  200,      0",
        "tools/call, 2026-07-28, 2026-07-28, tools/call, =?base64?cG9zdGVybi1nZXQtcmVzdWx0?=, 200,      0",
        "tools/call, 2026-07-28, 2026-07-28, tools/call, another,                             400, -32020",
        "tools/call, 2026-07-28, 2026-07-28, tools/call,                                    , 400, -32020",
        "tools/call, 2026-07-28, 2026-07-28, tools/list, postern-get-result,                  400, -32020",
        "tools/list, 2026-07-28, 2026-07-28,           ,                                    , 400, -32020",
        "tools/list, 2026-07-28, 2025-06-18, tools/list,                                    , 400, -32020",
        "tools/list, 2026-07-28,           , tools/list,                                    , 400, -32020",
        "tools/list,           , 2026-07-28, tools/list,                                    , 400, -32602",
        "tools/list, 2099-01-01, 2099-01-01, tools/list,                                    , 400, -32022",
        "tools/list,           , 1999-01-01,           ,                                    , 400, -32022",
        "ping,       2026-07-28, 2026-07-28, ping,                                          , 404, -32601"
    })
    void statelessRequest_mustAgreeWithItsHeaders(
            String method, String inBody, String inHeader, String mirror, String name, int status, int code) {
        Response response = stateless(method, inBody, inHeader, mirror, name);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(json(response).at("/error/code").asInt()).isEqualTo(code);
        assertThat(json(response).at("/error/data/supported").isArray()).isEqualTo(code == -32022);
    }

    @Test
    void origin_mustBeTheSpacesOwn() {
        String own = mcp.team().controller().toString();

        mcp.post(mcp.request().header("Origin", own), PING).then().statusCode(200);
        for (String other : List.of("https://example.com", "null", own + "0", own.replace("http", "https"))) {
            mcp.post(mcp.request().header("Origin", other), PING).then().statusCode(403);
        }
    }

    @Test
    void onlyTheTeamsBrainToken_isAdmitted(Space space) {
        for (RequestSpecification other :
                List.of(mcp.team().captain(), space.operator(), space.newTeam().brain())) {
            mcp.post(other, PING).then().statusCode(403);
        }
    }

    private static Response stateless(String method, String inBody, String inHeader, String mirror, String name) {
        RequestSpecification request = mcp.request();
        Map<String, String> headers = new HashMap<>();
        headers.put("MCP-Protocol-Version", inHeader);
        headers.put("Mcp-Method", mirror);
        headers.put("Mcp-Name", name);
        headers.values().removeIf(value -> value == null);
        Map<String, ?> meta = inBody == null
                ? Map.of()
                : Map.of(
                        "io.modelcontextprotocol/protocolVersion",
                        inBody,
                        "io.modelcontextprotocol/clientCapabilities",
                        Map.of());
        return mcp.post(request.headers(headers), message(method, Map.of("name", Mcp.GET_RESULT, "_meta", meta)));
    }
}
