package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.Workload;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import java.time.Duration;
import java.util.concurrent.Executor;

/** Calls a tool of an unmodified MCP server, in a sandbox that has served no other call. The relay there speaks as an Action does. */
record LocalToolExecutor(Sandbox sandbox, Executor threads) implements ActionExecutor {
    /** It includes the server's start, unless that came ahead of the call. */
    private static final Duration ALLOWED = Duration.ofSeconds(60);

    @Override
    public boolean runs(Admitted artifact) {
        return artifact.policy().contract().actions().get(0).is(ApiOperation.Kind.LOCAL_TOOL);
    }

    @Override
    public Ending run(Invocation invocation, AttemptHost host) {
        ObjectNode call = StrictJson.object()
                .put("tool", invocation.action().operation().orElseThrow().tool())
                .put("trace", host.tracer().isPresent())
                .set("arguments", invocation.input());
        try (Workload workload = sandbox.prepare(invocation.workload(host));
                SandboxProcess process = workload.startAction("server")) {
            JsonNode frame =
                    new Channel(process, threads, Deadline.after(ALLOWED), host).converse(StrictJson.line(call));
            if (frame.size() != 2 || !frame.path("type").asText().equals("result")) {
                throw AttemptFault.policy("it is not a result frame");
            }
            if (invocation.holdsCredentials() && host.screen(frame) instanceof Screening.Refused refused) {
                throw AttemptFault.policy(refused.reason());
            }
            JsonNode result = frame.path("result");
            return result.has("fault")
                    ? ToolResults.failure(
                            process.exceededLimit().orElse(result.path("fault").asText()))
                    : ToolResults.of(result, false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AttemptFault.transport("was interrupted");
        }
    }
}
