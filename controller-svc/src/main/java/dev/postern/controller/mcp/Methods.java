package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Installs;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.problem.ProblemMapper;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;

/** The MCP methods that are served. None of them can answer a human request. */
@Singleton
final class Methods {
    private final Installs installs;
    private final Tools tools;
    private final String version;

    Methods(Installs installs, Tools tools, ServiceManifest manifest) {
        this.installs = installs;
        this.tools = tools;
        this.version = manifest.toJson().required("version").asText();
    }

    /** The request's result, or an {@link RpcException}. */
    ObjectNode answer(TeamId team, Revision revision, RpcMessage request) {
        try {
            return revision.isStateless() ? stateless(team, request) : withHandshake(team, revision, request);
        } catch (RpcException e) {
            throw e;
        } catch (RuntimeException failure) {
            ProblemException problem = ProblemMapper.problemOf(failure);
            throw new RpcException(200, RpcException.INTERNAL_ERROR, problem.detail()).with(problem.toJson());
        }
    }

    private ObjectNode withHandshake(TeamId team, Revision revision, RpcMessage request) {
        return switch (request.method()) {
            case "initialize" ->
                introduction(team).put("protocolVersion", revision.date()).set("serverInfo", serverInfo());
            case "ping" -> StrictJson.object();
            case "tools/list" -> list(team, request);
            case "tools/call" -> call(team, request);
            default -> throw notFound(200, "initialize, ping");
        };
    }

    private ObjectNode stateless(TeamId team, RpcMessage request) {
        ObjectNode result = switch (request.method()) {
            case "server/discover" ->
                uncached(introduction(team)).set("supportedVersions", StrictJson.strings(Revision.SERVED));
            case "tools/list" -> uncached(list(team, request));
            case "tools/call" -> call(team, request);
            default -> throw notFound(404, "server/discover, subscriptions/listen");
        };
        result.withObjectProperty("_meta").set("io.modelcontextprotocol/serverInfo", serverInfo());
        return result.put("resultType", "complete");
    }

    private ObjectNode introduction(TeamId team) {
        ObjectNode result = StrictJson.object();
        result.putObject("capabilities").putObject("tools").put("listChanged", true);
        return result.put("instructions", Instructions.of(installs.all(team)));
    }

    /** In one page, since many clients never ask for a second. */
    private ObjectNode list(TeamId team, RpcMessage request) {
        if (request.params().hasNonNull("cursor")) {
            throw RpcException.invalidParams("The list has one page; send no cursor.");
        }
        return StrictJson.object().set("tools", tools.definitions(team));
    }

    private ObjectNode call(TeamId team, RpcMessage request) {
        JsonNode params = request.params();
        JsonNode given = params.hasNonNull("arguments") ? params.path("arguments") : StrictJson.object();
        if (!params.path("name").isTextual() || !(given instanceof ObjectNode arguments)) {
            throw RpcException.invalidParams("\"name\" must be a string, and \"arguments\" an object.");
        }
        return tools.call(team, params.path("name").asText(), arguments, request.meta());
    }

    private ObjectNode serverInfo() {
        return StrictJson.object()
                .put("name", "postern")
                .put("title", "Postern")
                .put("version", version);
    }

    /** Only a client that listens is told of an install, so none may keep anything. */
    private static ObjectNode uncached(ObjectNode result) {
        return result.put("ttlMs", 0).put("cacheScope", "private");
    }

    private static RpcException notFound(int status, String others) {
        return new RpcException(
                status,
                RpcException.METHOD_NOT_FOUND,
                "Method not found. In this revision there are " + others + ", tools/list and tools/call.");
    }
}
