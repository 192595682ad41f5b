package dev.postern.controller.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.UnrecordedOutcomeException;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Optional;

/**
 * Words an outcome for a model. Whatever is not a success is an {@code isError} result with text and no structured
 * content, which clients would check against the output schema. An Assistant's own words appear only as JSON strings.
 */
final class Results {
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
        return error(
                problem.status() < 500
                        ? "Refused (%s): %s\nThis call started nothing, so it is safe to call again."
                                .formatted(problem.code(), problem.detail())
                        : ("Failed (%s): %s\nIt is not known whether this call ran. Repeat a write only if it had an"
                                        + " idempotency key, and with the same key.")
                                .formatted(problem.code(), problem.detail()));
    }

    /** {@code structured} is what to return if the operation has completed. */
    static ObjectNode ofOperation(Entry entry, ObjectNode operation, Optional<JsonNode> structured) {
        ObjectNode result = switch (entry.status()) {
            case COMPLETED ->
                structured
                        .map(value -> completed(value, operation))
                        .orElseGet(() -> error("Operation " + entry.id() + " took effect, as a person has"
                                + " confirmed, but its result was lost. Do not repeat it."));
            case WAITING -> error(waiting(entry, operation.path("request")));
            case EXECUTING -> error("Operation " + entry.id() + " is still running.\n" + followUp(entry));
            case NO_EFFECT ->
                error(failed(entry, operation) + "\nOutcome: no_effect. Nothing was changed. "
                        + repeatAdvice(operation));
            case UNCERTAIN ->
                error(failed(entry, operation) + "\nOutcome: uncertain. A write may have reached the provider,"
                        + " so it is not safe to repeat. Tell the user. Once a verifier or the Team's Captain"
                        + " has settled it, " + ResultTool.NAME + " has the outcome.");
        };
        result.putObject("_meta").set(META_KEY, operation.retain("operation_id", "status", "url", "calls"));
        return result;
    }

    /** An Action may carry on after a call that was not answered, and its result need not say so. */
    private static ObjectNode completed(JsonNode structured, JsonNode operation) {
        ObjectNode result = success(structured);
        if (!operation.path("calls").findValuesAsText("outcome").stream().allMatch("answered"::equals)) {
            addText(result, "Not every provider call was answered." + calls(operation));
        }
        return result;
    }

    private static String waiting(Entry entry, JsonNode request) {
        return String.join(
                "\n",
                "Waiting for a person: operation " + entry.id() + " has not taken effect yet.",
                "It asks (" + request.path("kind").asText() + "): " + request.path("title"),
                request.path("integrations")
                                .valueStream()
                                .map(grant -> "The Captain must first connect "
                                        + grant.path("id").asText() + ". ")
                                .collect(joining())
                        + "Only the Team's Captain may answer, not you. Tell the user that the request is open until "
                        + request.path("expires_at").asText() + " at "
                        + request.path("url").asText(),
                "where the Captain answers it in a browser, or with: ./postern request answer " + entry.team() + " "
                        + request.path("id").asText(),
                followUp(entry));
    }

    private static String followUp(Entry entry) {
        return "Do not repeat the call. For the result, call " + ResultTool.NAME + " with "
                + StrictJson.object().put("operation_id", entry.id().toString());
    }

    private static String failed(Entry entry, JsonNode operation) {
        JsonNode error = operation.path("error");
        String report = error.get("failure") instanceof ObjectNode failure
                ? "\nThe Action's failure, in its own words: "
                        + failure.deepCopy().removeNulls().without(List.of("redacted", "truncated"))
                : "";
        return "Operation " + entry.id() + " failed (" + error.path("code").asText() + "): "
                + error.path("detail").asText() + report + calls(operation);
    }

    private static String repeatAdvice(JsonNode operation) {
        return switch (operation.at("/error/code").asText()) {
            case "request-denied" -> "Do not call it again unless the user asks you to.";
            case "token-revoked", "credential-suspended" ->
                "Repeating it will not help until the Captain has acted. Tell the user.";
            default -> "It is safe to repeat, with a new idempotency key if it had one.";
        };
    }

    private static String calls(JsonNode operation) {
        return operation
                .path("calls")
                .valueStream()
                .map(call -> "\nProvider call: %s %s, %s%s: %s"
                        .formatted(
                                call.path("method").asText("(no valid method)"),
                                call.path("host").asText("(no allowed host)"),
                                call.path("outcome").asText(),
                                call.has("status") ? " " + call.path("status") : "",
                                call.path("reason").asText()))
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
