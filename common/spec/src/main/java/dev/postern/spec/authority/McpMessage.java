package dev.postern.spec.authority;

import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.util.Optional;

/** The one JSON-RPC message in a request to a remote MCP server. A batch, or anything with a member that it should not have, is none. */
record McpMessage(String method, Optional<String> tool) {
    static McpMessage of(ProviderRequest request) {
        try {
            Members message =
                    Members.of(StrictJson.parseRequest(request.bodyBytes()), "jsonrpc", "id", "method", "params");
            if (!request.target().contains("?")
                    && request.header("content-encoding").isEmpty()) {
                return new McpMessage(
                        message.text("method"),
                        message.text("method").equals("tools/call")
                                ? Optional.of(Members.of(message.object("params"), "name", "arguments")
                                        .text("name"))
                                : Optional.empty());
            }
        } catch (MalformedJsonException e) {
            // It is then neither a handshake nor a call.
        }
        return new McpMessage("", Optional.empty());
    }

    boolean isHandshake() {
        return method.equals("initialize") || method.equals("notifications/initialized");
    }

    boolean calls(String name) {
        return tool.equals(Optional.of(name));
    }
}
