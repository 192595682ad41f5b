package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.ActionRoute;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Calls one tool of a remote MCP server. No process starts, and each reply has been screened as any provider's is. */
record RemoteToolExecutor() implements ActionExecutor {
    private static final Duration ALLOWED = Duration.ofSeconds(60);

    @Override
    public boolean runs(Admitted artifact) {
        return artifact.policy().contract().actions().get(0).is(ApiOperation.Kind.REMOTE_TOOL);
    }

    @Override
    public Ending run(Invocation invocation, AttemptHost host) {
        ActionRoute route = invocation.action().operation().orElseThrow().route();
        Deadline deadline = Deadline.after(ALLOWED);
        AtomicInteger calls = new AtomicInteger();
        try {
            JsonNode answer = new RemoteMcpClient(
                            "https://" + route.host() + route.path(),
                            frame -> host.fetch(frame, calls.incrementAndGet(), deadline.remaining()))
                    .initialize()
                    .ask(
                            "tools/call",
                            StrictJson.object()
                                    .put("name", route.tool().orElseThrow())
                                    .set("arguments", invocation.input()));
            ObjectNode error = StrictJson.object().put("isError", true);
            error.putArray("content")
                    .addObject()
                    .put("type", "text")
                    .put("text", answer.at("/error/message").asText());
            return ToolResults.of(answer.optional("result").orElse(error), !route.reads());
        } catch (RemoteMcpClient.Unanswered e) {
            return ToolResults.failure(String.valueOf(e.getMessage()));
        }
    }
}
