package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;

/** A JSON-RPC error, with the HTTP status that carries it. What a model could put right is a tool's result instead. */
final class RpcException extends RuntimeException {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int METHOD_NOT_FOUND = -32601;
    static final int INVALID_PARAMS = -32602;
    static final int INTERNAL_ERROR = -32603;
    static final int HEADER_MISMATCH = -32020;
    static final int UNSUPPORTED_VERSION = -32022;

    private static final long serialVersionUID = 1L;

    private final int status;
    private final ObjectNode error;

    RpcException(int status, int code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.error = StrictJson.object().put("code", code).put("message", message);
    }

    static RpcException invalidRequest(int status, String message) {
        return new RpcException(status, INVALID_REQUEST, message);
    }

    /** Under 200, since older clients do not read the body of any other status. */
    static RpcException invalidParams(String message) {
        return new RpcException(200, INVALID_PARAMS, message);
    }

    RpcException with(JsonNode data) {
        error.set("data", data);
        return this;
    }

    int status() {
        return status;
    }

    /** The response to the request with this id, which is left out if it is not one. */
    ObjectNode toResponse(JsonNode id) {
        ObjectNode response = StrictJson.object().put("jsonrpc", "2.0");
        if (RpcMessage.isId(id)) {
            response.set("id", id);
        }
        return response.set("error", error);
    }
}
