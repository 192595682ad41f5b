package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.FileView;
import dev.postern.api.Views;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.Transcript;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What an operation's next step needs. It is private: the journal keeps it only sealed, and only while it is needed.
 *
 * @param generations of the Action's Stored Inputs that were held at the last attempt
 * @param request what a waiting Action asked; empty if it is Postern's own confirmation that waits
 */
record OperationState(
        ObjectNode input,
        Optional<FileView> file,
        Transcript transcript,
        Map<String, Long> generations,
        Optional<ObjectNode> request) {
    OperationState {
        generations = Map.copyOf(generations);
    }

    OperationState asking(ObjectNode asked) {
        return new OperationState(input, file, transcript, generations, Optional.of(asked));
    }

    OperationState answered(Transcript longer, Map<String, Long> heldNow) {
        return new OperationState(input, file, longer, heldNow, Optional.empty());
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
                json.optional("request").map(ObjectNode.class::cast));
    }

    ObjectNode toJson() {
        ObjectNode json = StrictJson.object().set("input", input);
        file.ifPresent(info -> json.set("file", info.toJson()));
        json.set("responses", transcript.toJson());
        generations.forEach(json.putObject("generations")::put);
        request.ifPresent(asked -> json.set("request", asked));
        return json;
    }

    @Override
    public String toString() {
        return "[state]";
    }
}
