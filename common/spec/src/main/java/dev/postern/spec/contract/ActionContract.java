package dev.postern.spec.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.route.ActionRoute;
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
        Optional<Idempotency> idempotency,
        Optional<ApiOperation> operation) {
    public ActionContract {
        integrations = List.copyOf(integrations);
        storedInputs = List.copyOf(storedInputs);
        inputFiles = List.copyOf(inputFiles);
        humanRequests = List.copyOf(humanRequests);
    }

    public ActionContract(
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
        this(
                id,
                description,
                integrations,
                storedInputs,
                inputFiles,
                humanRequests,
                inputSchema,
                outputSchema,
                effect,
                verifier,
                idempotency,
                Optional.empty());
    }

    /** An imported or wrapped Action. A local server's tool may write, whatever it says of itself. */
    public static ActionContract of(String id, String summary, List<String> storedInputs, ApiOperation operation) {
        return new ActionContract(
                id,
                summary,
                List.of(),
                storedInputs,
                List.of(),
                List.of(),
                MissingNode.getInstance(),
                operation.kind() == ApiOperation.Kind.API
                        ? ApiOperation.RESULT_SCHEMA
                        : ApiOperation.TOOL_RESULT_SCHEMA,
                operation.request().filter(ActionRoute::reads).isPresent() ? Effect.READ_ONLY : Effect.MUTATING,
                Optional.empty(),
                Optional.empty(),
                Optional.of(operation));
    }

    @Override
    public JsonNode inputSchema() {
        return operation.<JsonNode>map(own -> own.details().input()).orElse(inputSchema);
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

    public boolean is(ApiOperation.Kind kind) {
        return operation.filter(own -> own.kind() == kind).isPresent();
    }

    /** Whether it is of no use without its writes. That is not known of a local server's tool, so each of its calls is judged instead. */
    public boolean needsToWrite() {
        return effect == Effect.MUTATING && !is(ApiOperation.Kind.LOCAL_TOOL);
    }
}
