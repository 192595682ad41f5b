package dev.postern.executor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One short session with a remote MCP server over Streamable HTTP. Each request is a fetch frame. */
public final class RemoteMcpClient {
    private static final String VERSION = "2025-06-18";

    /** Why there is no answer, as the end of a sentence that starts with "The MCP server". */
    public static final class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public final int status;

        public Unanswered(String what, int status) {
            super(what, null, false, false);
            this.status = status;
        }
    }

    private final String url;
    private final UnaryOperator<JsonNode> fetch;
    private final List<Header> headers = new ArrayList<>(List.of(
            new Header("Content-Type", "application/json"),
            new Header("Accept", "application/json, text/event-stream")));
    private int count;

    public RemoteMcpClient(String url, UnaryOperator<JsonNode> fetch) {
        this.url = url;
        this.fetch = fetch;
    }

    public RemoteMcpClient initialize() {
        ObjectNode params = StrictJson.object().put("protocolVersion", VERSION);
        params.putObject("capabilities");
        params.putObject("clientInfo").put("name", "postern").put("version", "1");
        JsonNode reply = send(StrictJson.object()
                .put("id", ++count)
                .put("method", "initialize")
                .set("params", params));
        headers.add(new Header(
                "MCP-Protocol-Version",
                resultOf(answerIn(reply)).path("protocolVersion").asText(VERSION)));
        reply.path("headers")
                .valueStream()
                .filter(pair -> pair.path(0).asText().equals("mcp-session-id"))
                .limit(1)
                .forEach(pair ->
                        headers.add(new Header("Mcp-Session-Id", pair.path(1).asText())));
        send(StrictJson.object().put("method", "notifications/initialized"));
        return this;
    }

    /** The whole JSON-RPC answer, which has a {@code result} or an {@code error}. */
    public JsonNode ask(String method, JsonNode params) {
        return answerIn(send(
                StrictJson.object().put("id", ++count).put("method", method).set("params", params)));
    }

    public static JsonNode resultOf(JsonNode answer) {
        return answer.optional("result")
                .orElseThrow(() -> new Unanswered(
                        "answered with an error: " + answer.at("/error/message").asText(), 200));
    }

    private JsonNode send(ObjectNode message) {
        JsonNode reply = fetch.apply(FetchFrame.of(
                "POST", url, headers, message.put("jsonrpc", "2.0").toString().getBytes(UTF_8)));
        if (reply.has("error")) {
            throw new Unanswered(
                    "was not heard from. "
                            + ApiExecutor.unanswered(reply.path("error").asText(), false),
                    0);
        }
        int status = reply.path("status").asInt();
        if (status / 100 != 2) {
            throw new Unanswered("answered " + status + ": " + text(reply), status);
        }
        return reply;
    }

    /** The body is one message, or a stream of events among which is the answer. */
    private JsonNode answerIn(JsonNode reply) {
        String text = text(reply).replace("\r\n", "\n");
        Stream<String> messages = text.stripLeading().startsWith("{")
                ? Stream.of(text)
                : Stream.of(text.split("\n\n", -1))
                        .map(event -> event.lines()
                                .filter(line -> line.startsWith("data:"))
                                .map(line -> line.substring("data:".length()))
                                .collect(joining("\n")))
                        .filter(data -> !data.isBlank());
        try {
            return messages.map(message -> StrictJson.parseRequest(message.getBytes(UTF_8)))
                    .filter(message -> message.path("id").asInt() == count && !message.has("method"))
                    .findFirst()
                    .orElseThrow(() -> new Unanswered("did not answer as an MCP server", 200));
        } catch (MalformedJsonException e) {
            throw new Unanswered("did not answer with JSON", 200);
        }
    }

    private static String text(JsonNode reply) {
        return new String(Base64.getDecoder().decode(reply.path("body").asText()), UTF_8);
    }
}
