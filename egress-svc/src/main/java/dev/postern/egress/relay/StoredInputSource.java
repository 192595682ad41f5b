package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.call.ResolvedStoredInput;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Collectors;

@Singleton
final class StoredInputSource implements CredentialSource {
    private final CredentialReads reads;

    StoredInputSource(CredentialReads reads) {
        this.reads = reads;
    }

    @Override
    public Uni<List<ResolvedCredential>> open(Attempt attempt) {
        List<StoredInput> held = attempt.held(false);
        if (held.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        ObjectNode request = StrictJson.object();
        ArrayNode inputs = request.putArray("inputs");
        held.forEach(input -> inputs.addObject().put("id", input.id()).put("host", input.host()));
        return reads.ask(
                        "/v1/teams/" + attempt.team() + "/assistants/" + attempt.assistant() + "/stored-inputs/open",
                        request)
                .map(answer -> Members.of(answer, "values").array("values").stream()
                        .map(element -> Members.of(element, "id", "generation", "value"))
                        .collect(Collectors.toMap(value -> value.text("id"), value -> new Secret(value.text("value")))))
                .map(values -> ResolvedStoredInput.all(held, values));
    }
}
