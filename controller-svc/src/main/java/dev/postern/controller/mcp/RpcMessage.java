package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;

/** A JSON-RPC request or notification. Members that a later revision may add are ignored. */
record RpcMessage(JsonNode id, String method, JsonNode params) {
    static RpcMessage parse(JsonNode json) {
        if (!"2.0".equals(json.path("jsonrpc").textValue())
                || !json.path("method").isTextual()) {
            throw RpcException.invalidRequest(400, "A message is an object with \"jsonrpc\": \"2.0\" and a method.");
        }
        if (json.has("id") && !isId(json.path("id"))) {
            throw RpcException.invalidRequest(400, "\"id\" must be a string or an integer.");
        }
        if (json.hasNonNull("params") && !json.path("params").isObject()) {
            throw RpcException.invalidRequest(400, "\"params\" must be an object.");
        }
        return new RpcMessage(json.path("id"), json.path("method").asText(), json.path("params"));
    }

    static boolean isId(JsonNode id) {
        return id.isTextual() || id.isIntegralNumber();
    }

    boolean isNotification() {
        return id.isMissingNode();
    }

    JsonNode meta() {
        return params.path("_meta");
    }

    ObjectNode response(ObjectNode result) {
        ObjectNode response = StrictJson.object().put("jsonrpc", "2.0").set("id", id);
        return response.set("result", result);
    }

    @Override
    public String toString() {
        return "[message]";
    }
}
