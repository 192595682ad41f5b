package dev.postern.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.OperationListView;
import dev.postern.api.OperationResolveRequestView;
import dev.postern.api.OperationView;
import dev.postern.api.RequestListView;
import dev.postern.api.RequestView;
import dev.postern.api.RuleView;
import dev.postern.api.StoredFileView;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** One Team's operations, with the files that they take and the requests that they wait on. */
public final class OperationClient {
    private final Connection space;
    private final String base;

    OperationClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team;
    }

    /** Returns an operation that has completed or is still open. A failed one is thrown. */
    public OperationView invoke(String assistant, String action, JsonNode input, Optional<String> idempotencyKey)
            throws InterruptedException {
        return space.read(
                OperationView.class,
                space.send(
                        "POST",
                        base + "/assistants/" + assistant + "/actions/" + action,
                        StrictJson.object().set("input", input),
                        idempotencyKey
                                .map(key -> Map.of("Idempotency-Key", key))
                                .orElse(Map.of())));
    }

    /** {@code query} has the filters, and the page's {@code limit} and {@code after}. */
    public OperationListView list(Map<String, String> query) throws InterruptedException {
        return space.send(
                OperationListView.class,
                "GET",
                query.entrySet().stream()
                        .map(each -> each.getKey() + "=" + Connection.encode(each.getValue()))
                        .collect(joining("&", base + "/operations?", "")));
    }

    /** The operation, once it has ended or {@code wait} has passed. */
    public OperationView read(String id, Duration wait) throws InterruptedException {
        return space.send(OperationView.class, "GET", base + "/operations/" + id + "?wait=" + wait.toSeconds());
    }

    public OperationView resolve(String id, String outcome) throws InterruptedException {
        return space.send(
                OperationView.class,
                "POST",
                base + "/operations/" + id + "/resolution",
                new OperationResolveRequestView(outcome));
    }

    public RequestListView requests() throws InterruptedException {
        return space.send(RequestListView.class, "GET", base + "/requests");
    }

    public RequestView request(String id) throws InterruptedException {
        return space.send(RequestView.class, "GET", base + "/requests/" + id);
    }

    /** The rule that would allow this request and similar ones. It is not saved. */
    public RuleView similar(String id, String until) throws InterruptedException {
        return space.send(RuleView.class, "GET", base + "/requests/" + id + "/rule?until=" + Connection.encode(until));
    }

    /** Answers the request that was shown, and returns its operation as it then stands, even if it failed. */
    public OperationView answer(RequestView request, JsonNode value) throws InterruptedException {
        ObjectNode body =
                StrictJson.object().put("operation_id", request.operationId()).set("value", value);
        return space.read(OperationView.class, space.send("POST", base + "/requests/" + request.id(), body));
    }

    public StoredFileView uploadFile(String name, byte[] content) throws InterruptedException {
        return space.read(
                StoredFileView.class,
                space.send(
                        "POST", base + "/files?name=" + Connection.encode(name), "application/octet-stream", content));
    }

    public byte[] downloadFile(String id) throws InterruptedException {
        return space.download(base + "/files/" + id);
    }
}
