package dev.postern.controller.mcp;

import static dev.postern.service.access.Caller.BRAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.postern.controller.ControllerConfig;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * A Team's Actions over MCP's <a href="https://modelcontextprotocol.io/specification/2026-07-28/basic/transports">
 * Streamable HTTP</a>. There is no session, so any replica serves any request.
 */
@Path("/v1/teams/{team}/mcp")
public final class McpResource {
    /** Room for the largest upload in base64. */
    private static final int MAX_BODY_BYTES = 2 * UploadTool.MAX_BYTES;

    private static final int MAX_BATCH = 16;

    private final Methods methods;
    private final ListChanges changes;
    private final ControllerConfig config;

    McpResource(Methods methods, ControllerConfig config, ListChanges changes) {
        this.changes = changes;
        this.methods = methods;
        this.config = config;
    }

    private record Reply(int status, JsonNode json) {
        Response toResponse() {
            return Response.status(status)
                    .type(MediaType.APPLICATION_JSON)
                    .entity(StrictJson.write(json))
                    .build();
        }
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @Endpoint(
            name = "mcp.serve",
            callers = {BRAIN},
            mutates = true)
    public Response serve(String team, HttpHeaders headers, @MaxBytes(MAX_BODY_BYTES) InputStream body)
            throws IOException {
        requireOwnOrigin(headers);
        Optional<Reply> reply;
        try {
            JsonNode json = read(body);
            TeamId owner = new TeamId(team);
            if (json.path("method").asText().equals("subscriptions/listen")
                    && json.has("id")
                    && Revision.of(RpcMessage.parse(json), headers).isStateless()) {
                return changes.stream(owner, Optional.of(RpcMessage.parse(json)));
            }
            reply = json.isArray() ? batch(owner, headers, json) : single(owner, headers, json);
        } catch (RpcException e) {
            reply = Optional.of(new Reply(e.status(), e.toResponse(MissingNode.getInstance())));
        }
        return reply.map(Reply::toResponse).orElseGet(() -> Response.accepted().build());
    }

    @GET
    @Endpoint(
            name = "mcp.serve",
            callers = {BRAIN})
    public Response listen(String team, HttpHeaders headers) {
        requireOwnOrigin(headers);
        return String.valueOf(headers.getHeaderString("Accept")).contains(MediaType.SERVER_SENT_EVENTS)
                ? changes.stream(new TeamId(team), Optional.empty())
                : onlyPost(headers);
    }

    @DELETE
    @Endpoint(
            name = "mcp.serve",
            callers = {BRAIN})
    public Response endSession(HttpHeaders headers) {
        return onlyPost(headers);
    }

    private Response onlyPost(HttpHeaders headers) {
        requireOwnOrigin(headers);
        return Response.status(405).allow("POST").build();
    }

    /** Empty for a notification. None calls for anything: an operation runs on when its call is cancelled. */
    private Optional<Reply> single(TeamId team, HttpHeaders headers, JsonNode json) {
        try {
            RpcMessage message = RpcMessage.parse(json);
            Revision revision = Revision.of(message, headers);
            return message.isNotification()
                    ? Optional.empty()
                    : Optional.of(new Reply(200, message.response(methods.answer(team, revision, message))));
        } catch (RpcException e) {
            return Optional.of(new Reply(e.status(), e.toResponse(json.path("id"))));
        }
    }

    private Optional<Reply> batch(TeamId team, HttpHeaders headers, JsonNode messages) {
        if (!Revision.fromHeader(headers).equals(Revision.WITH_BATCHES)) {
            throw RpcException.invalidRequest(400, "This revision has no batches; send one message at a time.");
        }
        if (messages.isEmpty() || messages.size() > MAX_BATCH) {
            throw RpcException.invalidRequest(400, "A batch has 1 to " + MAX_BATCH + " messages.");
        }
        ArrayNode replies = StrictJson.array();
        messages.forEach(message -> single(team, headers, message).ifPresent(reply -> replies.add(reply.json())));
        return replies.isEmpty() ? Optional.empty() : Optional.of(new Reply(200, replies));
    }

    /** The Host header is no guide: under DNS rebinding it names the attacker's site, as Origin does. */
    private void requireOwnOrigin(HttpHeaders headers) {
        String origin = headers.getHeaderString("Origin");
        String own = config.publicUrl().toString().replaceFirst("^(http://.*):80/?$|^(https://.*):443/?$|/$", "$1$2");
        if (origin != null && !origin.equalsIgnoreCase(own)) {
            throw new ProblemException(403, "origin-forbidden", "Origin must be absent, or this Space's public URL.");
        }
    }

    private static JsonNode read(InputStream body) throws IOException {
        byte[] bytes = body.readAllBytes();
        if (bytes.length > MAX_BODY_BYTES) {
            throw RpcException.invalidRequest(
                    413, "The message is over " + MAX_BODY_BYTES + " bytes. " + UploadTool.LARGER_FILES);
        }
        try {
            return StrictJson.parseRequest(bytes);
        } catch (MalformedJsonException e) {
            throw new RpcException(400, RpcException.PARSE_ERROR, "Parse error: " + e.getMessage() + ".");
        }
    }
}
