package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.HumanRequest;
import dev.postern.spec.schema.Schema;
import java.util.List;

/** Judges an attempt's last frame. Nothing of a refused frame is passed on. */
public final class TerminalFrames {
    private static final int MAX_VALUES = 4_096;
    private static final int MAX_DEPTH = 32;
    private static final int MAX_BYTES = 524_288;

    private TerminalFrames() {}

    /** Holds a result that came by another way to the rules for one that the Action itself returns. */
    public static void requireValidResult(JsonNode result, Invocation invocation, AttemptHost host) {
        read(StrictJson.object().put("type", "result").set("result", result), invocation, host, false);
    }

    static Ending judge(JsonNode frame, Invocation invocation, AttemptHost host, boolean fetched) {
        Ending ending = read(frame, invocation, host, fetched);
        if (ending instanceof Ending.Result && invocation.withholdsFile()) {
            throw AttemptFault.policy("it gave a result while its file was still withheld");
        }
        return ending;
    }

    private static Ending read(JsonNode frame, Invocation invocation, AttemptHost host, boolean fetched) {
        Contract contract = invocation.artifact().policy().contract();
        String type = frame.path("type").asText();
        // With nothing held there is nothing to look for, but a failure is redacted by pattern too.
        if (type.equals("failure") || invocation.holdsCredentials()) {
            Screening screening = host.screen(frame);
            if (screening instanceof Screening.Refused refused) {
                throw AttemptFault.policy(refused.reason());
            }
            if (screening instanceof Screening.Redacted redacted) {
                return new Ending.Failure(redacted.failure());
            }
        }
        if (frame.size() == 2 && type.equals("result") && frame.get("result") instanceof ObjectNode result) {
            return new Ending.Result(
                    checked(result, contract.outputSchema(invocation.action().id())));
        }
        if (frame.size() == 2 && type.equals("request") && frame.get("request") instanceof ObjectNode request) {
            if (fetched) {
                throw AttemptFault.policy("it asked for a person after a provider call");
            }
            return new Ending.Request(admit(request, invocation, contract));
        }
        if (frame.size() == 2 && type.equals("stored_input_rejected")) {
            JsonNode id = frame.path("stored_input");
            if (!id.isTextual() || !invocation.context().held().contains(id.textValue())) {
                throw AttemptFault.policy("it rejected a Stored Input that it did not hold");
            }
            return new Ending.Rejection(id.textValue());
        }
        throw AttemptFault.policy("it is not a result, failure, request or stored_input_rejected frame");
    }

    private static HumanRequest admit(ObjectNode asked, Invocation invocation, Contract contract) {
        HumanRequest request;
        try {
            request = HumanRequest.parse(asked, contract.catalog());
        } catch (MalformedJsonException e) {
            throw AttemptFault.policy("its request is malformed: " + e.getMessage());
        }
        invocation
                .transcript()
                .refusal(request, invocation.action(), invocation.context().held())
                .ifPresent(reason -> {
                    throw AttemptFault.policy("its request is not allowed: " + reason);
                });
        return request;
    }

    private static ObjectNode checked(ObjectNode result, Schema outputSchema) {
        if (JsonMeasure.valueCount(result) > MAX_VALUES || JsonMeasure.depth(result) > MAX_DEPTH) {
            throw AttemptFault.policy(
                    "the result has over " + MAX_VALUES + " values or nests deeper than " + MAX_DEPTH);
        }
        List<String> violations = outputSchema.validate(result);
        if (!violations.isEmpty()) {
            throw AttemptFault.policy("the result breaks the output schema: " + String.join("; ", violations));
        }
        if (CanonicalJson.write(result).length > MAX_BYTES) {
            throw AttemptFault.policy("the result is over " + MAX_BYTES + " bytes");
        }
        return result;
    }
}
