package dev.postern.controller.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Base64;
import java.util.List;

/** A revision of MCP that is served. Each request names its own, so nothing is remembered from a handshake. */
record Revision(String date) {
    /** It has no handshake: every request carries its revision in {@code _meta}, and is mirrored in headers. */
    static final Revision STATELESS = new Revision("2026-07-28");

    /** It is also the last without a version header, so a request that has none is read as this one. */
    static final Revision WITH_BATCHES = new Revision("2025-03-26");

    private static final String NEWEST_HANDSHAKE = "2025-11-25";
    static final List<String> SERVED =
            List.of(STATELESS.date, NEWEST_HANDSHAKE, "2025-06-18", WITH_BATCHES.date, "2024-11-05");

    private static final String HEADER = "MCP-Protocol-Version";
    private static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    private static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";

    /** The revision that a message is in, once its headers and {@code _meta} are found to be as that requires. */
    static Revision of(RpcMessage message, HttpHeaders headers) {
        JsonNode declared = message.meta().path(VERSION_KEY);
        if (declared.isTextual()) {
            requireMirrored(headers, HEADER, declared.asText());
        } else if (message.method().equals("initialize")) {
            return negotiate(message.params().path("protocolVersion"));
        }
        Revision revision = fromHeader(headers);
        if (revision.isStateless() && !message.isNotification()) {
            if (!declared.isTextual() || !message.meta().path(CAPABILITIES_KEY).isObject()) {
                throw new RpcException(
                        400,
                        RpcException.INVALID_PARAMS,
                        "params._meta must have " + VERSION_KEY + " and " + CAPABILITIES_KEY + ".");
            }
            requireMirrored(headers, "Mcp-Method", message.method());
            if (message.method().equals("tools/call")) {
                requireMirroredName(headers, message.params().path("name").asText());
            }
        }
        return revision;
    }

    static Revision fromHeader(HttpHeaders headers) {
        String date = headers.getHeaderString(HEADER);
        if (date == null) {
            return WITH_BATCHES;
        }
        if (!SERVED.contains(date)) {
            // The protocol wants the value back, which is safe only for a date.
            throw new RpcException(400, RpcException.UNSUPPORTED_VERSION, "Unsupported protocol version.")
                    .with(StrictJson.object()
                            .put("requested", date.matches("\\d{4}-\\d\\d-\\d\\d") ? date : "")
                            .set("supported", StrictJson.strings(SERVED)));
        }
        return new Revision(date);
    }

    boolean isStateless() {
        return equals(STATELESS);
    }

    private static Revision negotiate(JsonNode offer) {
        if (!offer.isTextual()) {
            throw RpcException.invalidParams("\"protocolVersion\" must be a string.");
        }
        Revision offered = new Revision(offer.asText());
        return SERVED.contains(offered.date) && !offered.isStateless() ? offered : new Revision(NEWEST_HANDSHAKE);
    }

    private static void requireMirroredName(HttpHeaders headers, String name) {
        String encoded = "=?base64?" + Base64.getEncoder().encodeToString(name.getBytes(UTF_8)) + "?=";
        if (!encoded.equals(headers.getHeaderString("Mcp-Name"))) {
            requireMirrored(headers, "Mcp-Name", name);
        }
    }

    /** A proxy may have decided by the header, so the body must not say something else. */
    private static void requireMirrored(HttpHeaders headers, String header, String inBody) {
        if (!inBody.equals(headers.getHeaderString(header))) {
            throw new RpcException(
                    400,
                    RpcException.HEADER_MISMATCH,
                    "The " + header + " header is missing or differs from the body.");
        }
    }
}
