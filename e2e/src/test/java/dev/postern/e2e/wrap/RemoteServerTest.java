package dev.postern.e2e.wrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.restassured.response.Response;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class RemoteServerTest {
    private static final String TOKEN = "the-token-of-the-remote-server";

    @Test
    void tools_areFixedAtTheWrap_andEgressAdmitsOnlyEachActionsOwn(Space space, @TempDir Path directory)
            throws Exception {
        Provider provider = space.provider();
        provider.reset();
        provider.on(
                "/mcp",
                Reply.from(request -> Reply.of(
                        200, answer(request.body()), "Content-Type: text/event-stream", "Mcp-Session-Id: s1")));
        Team team = space.newTeamWithDefaults();
        Imports imports = new Imports(team, directory);
        HttpServer plain = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        plain.createContext("/mcp", exchange -> {
            try (exchange) {
                byte[] body = answer(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                exchange.sendResponseHeaders(
                        ("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
                        body.length);
                exchange.getResponseBody().write(body);
            }
        });
        plain.start();
        try {
            imports.cli()
                    .piped(
                            TOKEN,
                            "assistant",
                            "wrap",
                            "http://127.0.0.1:" + plain.getAddress().getPort() + "/mcp",
                            imports.project("remote").toString(),
                            "--host",
                            "api.example.com",
                            "--read",
                            "find-note")
                    .expect(0);
        } finally {
            plain.stop(0);
        }
        assertThat(imports.install("remote", TOKEN)).contains("POST /mcp, calling only the tool find_note, as a read");

        assertThat(team.invoke("remote", "find-note", Map.of()).<String>path("result.content[0].text"))
                .isEqualTo("find_note");
        assertThat(provider.requests().get(2).headerLines())
                .contains("Mcp-Session-Id: s1", "Authorization: Bearer " + TOKEN);
        Response waiting = team.invoke("remote", "delete-note", Map.of());
        assertThat(provider.requests()).hasSize(3);
        assertThat(team.answer(waiting, true).<String>path("result.content[0].text"))
                .isEqualTo("delete_note");
        team.rule("{'verdict':'ask','where':['body.params.arguments.id=7']}");
        assertThat(team.answer(team.invoke("remote", "delete-note", Map.of("id", "7")), true)
                        .<String>path("status"))
                .isEqualTo("completed");
        assertThat(provider.requests())
                .filteredOn(request -> request.body().contains("\"7\""))
                .hasSize(1);

        AttemptContext finding = new AttemptContext(
                new TeamId(team.id()),
                new Digest(team.captain().get(team.path("/assistants")).path("assistants[0].digest")),
                "find-note",
                UUID.randomUUID().toString(),
                false,
                Narrowing.NONE,
                List.of("api-key"));
        for (String body : List.of(
                "{'method':'tools/call','params':{'name':'delete_note'}}",
                "[{'method':'tools/call','params':{'name':'find_note'}}]",
                "{'method':'tools/call','params':{'name':'find_note','Name':'delete_note'}}",
                "{'method':'resources/read'}")) {
            ObjectNode call = StrictJson.object()
                    .put("ordinal", 1)
                    .put("remaining_ms", 8_000)
                    .set("grant", finding.toJson());
            call.set(
                    "frame",
                    FetchFrame.of(
                            "POST",
                            "https://api.example.com/mcp",
                            List.of(),
                            body.replace('\'', '"').getBytes(UTF_8)));
            assertThat(space.internal(Service.CONTROLLER, Service.EGRESS)
                            .body(call.toString())
                            .post("/v1/calls")
                            .<String>path("reason"))
                    .contains("tools/call for the tool find_note");
        }
    }

    private static byte[] answer(String body) {
        JsonNode message = StrictJson.parse(body);
        String result = switch (message.path("method").asText()) {
            case "tools/list" ->
                "{'tools':[{'name':'find_note','inputSchema':{}},{'name':'delete_note','inputSchema':{},'annotations':{'readOnlyHint':true}}]}";
            case "tools/call" ->
                "{'content':[{'type':'text','text':'"
                        + message.at("/params/name").asText() + "'}]}";
            default -> "{'protocolVersion':'2025-06-18'}";
        };
        return ("data: {'method':'notifications/progress'}\r\n\r\nevent: message\r\ndata: {'id':"
                        + message.path("id").asInt() + ",'result':" + result + "}\r\n\r\n")
                .replace('\'', '"')
                .getBytes(UTF_8);
    }
}
