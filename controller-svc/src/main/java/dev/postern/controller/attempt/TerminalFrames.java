package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.secret.Suspensions;
import dev.postern.database.Database;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.spec.call.Grant;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.schema.Schema;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Judges an attempt's last frame. Nothing of a refused frame is passed on. */
@Singleton
final class TerminalFrames {
    private static final int MAX_VALUES = 4_096;
    private static final int MAX_DEPTH = 32;
    private static final int MAX_BYTES = 524_288;

    private final Egress egress;
    private final Suspensions suspensions;

    TerminalFrames(Egress egress, Suspensions suspensions) {
        this.suspensions = suspensions;
        this.egress = egress;
    }

    Ending judge(JsonNode frame, Install install, Grant grant, Entry entry, boolean fetched) {
        Contract contract = install.policy().contract();
        ActionContract action = contract.action(grant.action()).orElseThrow();
        String type = frame.path("type").asText();
        boolean holds = !grant.held().isEmpty() || !action.integrations().isEmpty();
        // With nothing held there is nothing to look for, but a failure is redacted by pattern too.
        if (type.equals("failure") || holds) {
            Screening screening = holds ? screenGuesses(frame, grant, action, entry) : egress.screen(grant, frame);
            if (screening instanceof Screening.Refused refused) {
                throw Faults.policy(refused.reason());
            }
            if (screening instanceof Screening.Redacted redacted) {
                return new Ending.Failure(redacted.failure());
            }
        }
        if (frame.size() == 2 && type.equals("result") && frame.get("result") instanceof ObjectNode result) {
            return new Ending.Result(checked(result, contract.outputSchema(grant.action())));
        }
        if (frame.size() == 2 && type.equals("request") && frame.get("request") instanceof ObjectNode request) {
            if (fetched) {
                throw Faults.policy("it asked for a person after a provider call");
            }
            return new Ending.Request(request);
        }
        if (frame.size() == 2 && type.equals("stored_input_rejected")) {
            JsonNode id = frame.path("stored_input");
            if (!id.isTextual() || !grant.held().contains(id.textValue())) {
                throw Faults.policy("it rejected a Stored Input that it did not hold");
            }
            return new Ending.Rejection(id.textValue());
        }
        throw Faults.policy("it is not a result, failure, request or stored_input_rejected frame");
    }

    /** Once a credential is suspended, a right guess and a wrong one get the same answer, even from attempts already queued. */
    private Screening screenGuesses(JsonNode frame, Grant grant, ActionContract action, Entry entry) {
        CompletableFuture<Map<String, List<String>>> before =
                suspensions.of(entry.team()).subscribeAsCompletionStage();
        Screening screening = egress.screen(grant, frame);
        List<String> suspended =
                Database.await(Uni.createFrom().completionStage(before)).getOrDefault(entry.assistant(), List.of());
        suspensions.refusal(entry.team(), entry.assistant(), action, suspended).ifPresent(refusal -> {
            throw refusal;
        });
        suspensions.count(
                entry.team(),
                entry.assistant(),
                screening.found(),
                key -> entry.event("credential.suspend", Result.DENIED, "the Action's output held the value")
                        .with("credential", key)
                        .with("caller", Caller.CONTROLLER));
        return screening;
    }

    private static ObjectNode checked(ObjectNode result, Schema outputSchema) {
        if (JsonMeasure.valueCount(result) > MAX_VALUES || JsonMeasure.depth(result) > MAX_DEPTH) {
            throw Faults.policy("the result has over " + MAX_VALUES + " values or nests deeper than " + MAX_DEPTH);
        }
        List<String> violations = outputSchema.validate(result);
        if (!violations.isEmpty()) {
            throw Faults.policy("the result breaks the output schema: " + String.join("; ", violations));
        }
        if (CanonicalJson.write(result).length > MAX_BYTES) {
            throw Faults.policy("the result is over " + MAX_BYTES + " bytes");
        }
        return result;
    }
}
