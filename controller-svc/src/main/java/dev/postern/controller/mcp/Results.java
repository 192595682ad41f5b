package dev.postern.controller.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.CallView;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.UnrecordedOutcomeException;
import dev.postern.executor.AttemptFault;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Words an outcome for a model. Whatever is not a success is an {@code isError} result with text and no structured
 * content, which clients would check against the output schema. An Assistant's own words appear only as JSON strings.
 */
final class Results {
    private static final String WARNING = "postern_warning";
    private static final String META_KEY = "dev.postern/operation";

    private Results() {}

    static ObjectNode success(JsonNode structured) {
        // Not escaped to ASCII, which a model reads badly.
        return text(structured.toString()).put("isError", false).set("structuredContent", structured);
    }

    /** A call that gave no operation. Only a refusal proves that it started none. */
    static ObjectNode ofProblem(ProblemException problem) {
        if (problem instanceof UnrecordedOutcomeException unrecorded) {
            return error(
                    "Operation %s failed (%s): %s\nOutcome: %s"
                            .formatted(
                                    unrecorded.operationId(),
                                    problem.code(),
                                    problem.detail(),
                                    unrecorded.isUncertain()
                                            ? "uncertain. A write may have reached the provider, so it is not safe to repeat. Tell the user."
                                            : "no_effect. Nothing was changed. It is safe to repeat, with a new idempotency key if it had one."));
        }
        if (problem.code().equals("agent-paused")) {
            return error("Refused (agent-paused): " + problem.detail() + "\nDo not retry. Tell the user.");
        }
        return error(
                problem.status() < 500
                        ? "Refused (%s): %s\nThis call started nothing, so it is safe to call again."
                                .formatted(problem.code(), problem.detail())
                        : ("Failed (%s): %s\nIt is not known whether this call ran. Repeat a write only if it had an"
                                        + " idempotency key, and with the same key.")
                                .formatted(problem.code(), problem.detail()));
    }

    /** {@code structured} is what to return if the operation has completed. */
    static ObjectNode ofOperation(TeamId team, OperationView operation, Optional<JsonNode> structured) {
        String id = operation.operationId();
        ObjectNode result = switch (Status.named(operation.status()).orElseThrow()) {
            case COMPLETED ->
                structured
                        .map(value -> completed(value, operation))
                        .orElseGet(
                                () -> error(
                                        "Operation " + id
                                                + " took effect, as a person has confirmed, but its result was lost. Do not repeat it."));
            case WAITING -> error(waiting(team, operation.request().orElseThrow()));
            case EXECUTING -> error("Operation " + id + " is still running.\n" + followUp(id));
            case NO_EFFECT ->
                error(failed(operation) + "\nOutcome: no_effect. Nothing was changed. " + repeatAdvice(operation));
            case UNCERTAIN ->
                error(failed(operation) + "\nOutcome: uncertain. A write may have reached the provider,"
                        + " so it is not safe to repeat. Tell the user. Once a verifier or the Team's Captain"
                        + " has settled it, " + ResultTool.NAME + " has the outcome.");
        };
        result.putObject("_meta")
                .set(
                        META_KEY,
                        operation
                                .withResult(Optional.empty())
                                .toJson()
                                .retain("operation_id", "status", "url", "calls"));
        return result;
    }

    /** An Action may carry on after a call that was not answered, and its result need not say so. */
    private static ObjectNode completed(JsonNode structured, OperationView operation) {
        if (operation.calls().stream().map(CallView::outcome).allMatch(Set.of("answered", "held")::contains)) {
            return success(structured);
        }
        String warning = "Not every provider call was answered." + calls(operation);
        // Some clients show a model only the structured content.
        return addText(
                success(StrictJson.object()
                        .put(WARNING, warning)
                        .<ObjectNode>setAll((ObjectNode) structured)
                        .put(WARNING, warning)),
                warning);
    }

    /** Makes room for the warning in a tool's output schema, if that would otherwise refuse it. */
    static ObjectNode allowingWarning(ObjectNode schema) {
        if (schema.has("additionalProperties")) {
            schema.withObjectProperty("properties").putObject(WARNING).put("type", "string");
        }
        return schema;
    }

    private static String waiting(TeamId team, RequestView request) {
        return String.join(
                "\n",
                "Waiting for a person: operation " + request.operationId() + " has not taken effect yet.",
                "It asks (" + request.kind() + "): " + TextNode.valueOf(request.title()),
                Views.each(request.integrations()).stream()
                                .map(grant -> "The Captain must first connect " + grant.id() + ". ")
                                .collect(joining())
                        + "Only the Team's Captain may answer, not you. Tell the user that the request is open until "
                        + request.expiresAt() + " at " + request.url(),
                "where the Captain answers it in a browser, or with: ./postern request answer " + team + " "
                        + request.id(),
                followUp(request.operationId()));
    }

    private static String followUp(String id) {
        return "Do not repeat the call. For the result, call " + ResultTool.NAME + " with "
                + StrictJson.object().put("operation_id", id);
    }

    private static String failed(OperationView operation) {
        ProblemView error = operation.error().orElseThrow();
        String report = error.failure()
                .map(failure -> "\nThe Action's failure, in its own words: "
                        + failure.toJson().removeNulls().without(List.of("redacted", "truncated")))
                .orElse("");
        return "Operation " + operation.operationId() + " failed (" + error.code() + "): " + error.detail() + report
                + calls(operation);
    }

    private static String repeatAdvice(OperationView operation) {
        String code = operation.error().orElseThrow().code();
        boolean ownFailure = code.equals("action-failed");
        if (code.equals(AttemptFault.POLICY)
                || code.equals("rule-denied")
                || (ownFailure
                        && operation.calls().stream()
                                .anyMatch(call -> call.outcome().equals("refused")))) {
            return "Postern's policy refused it, so repeating it will not help. Keep to what is allowed above, or tell the user.";
        }
        if (ownFailure
                && operation.calls().stream()
                        .allMatch(call -> call.status()
                                .filter(status -> status < 500 && status != 429)
                                .isPresent())) {
            return "The same call would probably fail again. Correct it first, and use a new idempotency key if it had one.";
        }
        return switch (code) {
            case "request-denied" -> "Do not call it again unless the user asks you to.";
            case "token-revoked", "credential-suspended", "agent-paused" ->
                "Repeating it will not help until the Captain has acted. Tell the user.";
            default -> "It is safe to repeat, with a new idempotency key if it had one.";
        };
    }

    private static String calls(OperationView operation) {
        return operation.calls().stream()
                .filter(call -> !call.outcome().equals("held"))
                .map(call -> "\nProvider call: %s %s, %s%s: %s"
                        .formatted(
                                call.method().orElse("(no valid method)"),
                                call.host().orElse("(no allowed host)"),
                                call.outcome(),
                                call.status().map(status -> " " + status).orElse(""),
                                call.reason()
                                        + call.rule()
                                                .filter(rule -> call.outcome().equals("refused"))
                                                .map(rule -> ". The rule: " + rule)
                                                .orElse("")))
                .collect(joining());
    }

    private static ObjectNode error(String text) {
        return text(text).put("isError", true);
    }

    private static ObjectNode text(String text) {
        return addText(StrictJson.object(), text);
    }

    private static ObjectNode addText(ObjectNode result, String text) {
        result.withArrayProperty("content").addObject().put("type", "text").put("text", text);
        return result;
    }
}
