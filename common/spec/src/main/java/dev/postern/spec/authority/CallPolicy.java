package dev.postern.spec.authority;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The layers of authority over the provider calls of one attempt. */
public final class CallPolicy {
    public static final int MAX_CALLS = 16;

    private final List<StoredInput> held;
    private final List<Provider> integrations;
    private final List<Layer> layers;
    private final boolean hasPatterns;

    /** For use without a Space, which alone knows the providers that its operator has added. */
    public CallPolicy(Policy policy, ActionContract action, AttemptContext context) {
        this(policy, action, context, BuiltInProviders.among(action.integrations()));
    }

    /** {@code providers} are those of the Action's Integrations. */
    public CallPolicy(Policy policy, ActionContract action, AttemptContext context, List<Provider> providers) {
        Manifest manifest = policy.manifest();
        List<StoredInput> declared = action.storedInputs().stream()
                .map(id -> manifest.storedInput(id).orElseThrow())
                .toList();
        // The controller cannot widen the contract: an id that the Action does not declare is not held.
        this.held = declared.stream()
                .filter(input -> context.held().contains(input.id()))
                .toList();
        this.integrations = List.copyOf(providers);
        this.hasPatterns =
                policy.routes().isPresent() || !context.rules().rules().isEmpty();
        this.layers = List.of(
                new ApprovalLayer(action, context.authorized()),
                new AssistantLayer(
                        manifest.allowedHosts(),
                        Stream.<Credential>concat(declared.stream(), providers.stream())
                                .toList(),
                        held.stream().map(StoredInput::id).toList(),
                        policy.routes(),
                        action.id()),
                new InstallLayer(action, context.narrowing()),
                new RuleLayer(context.rules()));
    }

    /** The first rule for any frame, and the only one that needs no declarations. {@code ordinal} counts from 1. */
    public static Optional<Verdict.Denied> overLimit(long ordinal, JsonNode frame) {
        return ordinal > MAX_CALLS
                ? Optional.of(Verdict.Denied.unread(
                        frame, "an attempt may make " + MAX_CALLS + " calls, refused ones included"))
                : Optional.empty();
    }

    /** The Stored Inputs held for this attempt, whatever their host. */
    public List<StoredInput> held() {
        return held;
    }

    public List<Provider> integrations() {
        return integrations;
    }

    /** Whether deciding involves rules or routes with named parameters. */
    public boolean hasPatterns() {
        return hasPatterns;
    }

    /** Applies every rule that follows {@link #overLimit}. */
    public Verdict decide(JsonNode frame) {
        return Layer.decide(layers, frame);
    }
}
