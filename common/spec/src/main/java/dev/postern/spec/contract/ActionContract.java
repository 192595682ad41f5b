package dev.postern.spec.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.manifest.Provider;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One Action of an admitted machine contract. */
public record ActionContract(
        String id,
        String description,
        List<String> integrations,
        List<String> storedInputs,
        List<String> inputFiles,
        List<String> humanRequests,
        JsonNode inputSchema,
        JsonNode outputSchema,
        Effect effect,
        Optional<Verifier> verifier,
        Optional<Idempotency> idempotency) {
    public ActionContract {
        integrations = List.copyOf(integrations);
        storedInputs = List.copyOf(storedInputs);
        inputFiles = List.copyOf(inputFiles);
        humanRequests = List.copyOf(humanRequests);
    }

    /** The request kind that must be answered before any provider call, if the Action declares one. */
    public Optional<String> authorization() {
        return humanRequests.stream().filter(kind -> !kind.startsWith("input:")).findFirst();
    }

    /** The {@link dev.postern.spec.manifest.Credential#key} of each Stored Input and Integration that it declares. */
    public List<String> credentialKeys() {
        return Stream.concat(storedInputs.stream(), integrations.stream().map(Provider::keyOf))
                .toList();
    }
}
