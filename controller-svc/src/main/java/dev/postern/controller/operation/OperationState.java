package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.EarlierAnswerView;
import dev.postern.api.FileView;
import dev.postern.api.Views;
import dev.postern.controller.attempt.Approvals;
import dev.postern.executor.Ending;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.Transcript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an operation's next step needs. It is private: the journal keeps it only sealed, and only while it is needed.
 *
 * @param generations of the Action's Stored Inputs that were held at the last attempt
 * @param request what a waiting Action asked; empty if it is Postern's own confirmation that waits
 * @param held the call that waits for that confirmation; empty if the whole operation does
 * @param earlier the Action's questions so far, as they were shown and answered
 */
record OperationState(
        ObjectNode input,
        Optional<FileView> file,
        Transcript transcript,
        Map<String, Long> generations,
        Optional<ObjectNode> request,
        Optional<Ending.Held> held,
        Approvals approvals,
        List<EarlierAnswerView> earlier) {
    OperationState {
        generations = Map.copyOf(generations);
    }

    static OperationState first(ObjectNode input, Optional<FileView> file, Map<String, Long> generations) {
        return new OperationState(
                input,
                file,
                Transcript.EMPTY,
                generations,
                Optional.empty(),
                Optional.empty(),
                Approvals.NONE,
                List.of());
    }

    OperationState asking(ObjectNode asked) {
        return new OperationState(
                input, file, transcript, generations, Optional.of(asked), Optional.empty(), approvals, earlier);
    }

    OperationState holding(Ending.Held call) {
        return new OperationState(
                input, file, transcript, generations, Optional.empty(), Optional.of(call), approvals, earlier);
    }

    /** After the open request has been accepted. */
    OperationState answered(Transcript longer, Optional<EarlierAnswerView> shown) {
        return new OperationState(
                input,
                file,
                longer,
                generations,
                Optional.empty(),
                Optional.empty(),
                request.isPresent() ? approvals : approvals.and(held.map(Ending.Held::frame)),
                Stream.concat(earlier.stream(), shown.stream()).toList());
    }

    OperationState withGenerations(Map<String, Long> heldNow) {
        return new OperationState(input, file, transcript, heldNow, request, held, approvals, earlier);
    }

    /** What the journal must keep while an attempt runs: only a verifier could need it afterwards. */
    Optional<JsonNode> forVerifier(ActionContract action) {
        return action.verifier().map(declared -> toJson());
    }

    static OperationState fromJson(JsonNode json) {
        Map<String, Long> generations = new HashMap<>();
        json.path("generations").forEachEntry((id, generation) -> generations.put(id, generation.asLong()));
        return new OperationState(
                (ObjectNode) json.path("input"),
                json.optional("file").map(file -> Views.read(file, FileView.class)),
                new Transcript(json.path("responses").valueStream().toList()),
                generations,
                json.optional("request").map(ObjectNode.class::cast),
                json.optional("held")
                        .map(frame ->
                                new Ending.Held(frame, json.optional("held_by").map(JsonNode::asText))),
                // Release 0.1.0 kept no such member. It let an Action ask only once its operation could go ahead.
                new Approvals(
                        json.path("approved").asBoolean(json.has("request")),
                        json.path("approved_requests").valueStream().toList()),
                json.path("earlier")
                        .valueStream()
                        .map(each -> Views.read(each, EarlierAnswerView.class))
                        .toList());
    }

    ObjectNode toJson() {
        ObjectNode json =
                StrictJson.object().put("approved", approvals.operation()).set("input", input);
        file.ifPresent(info -> json.set("file", info.toJson()));
        json.set("responses", transcript.toJson());
        generations.forEach(json.putObject("generations")::put);
        request.ifPresent(asked -> json.set("request", asked));
        held.ifPresent(call -> json.set("held", call.frame()));
        held.flatMap(Ending.Held::rule).ifPresent(rule -> json.put("held_by", rule));
        json.putArray("approved_requests").addAll(approvals.requests());
        return json.set("earlier", Views.toJson(earlier));
    }

    @Override
    public String toString() {
        return "[state]";
    }
}
