package dev.postern.spec.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.Decision.Admitted;
import dev.postern.spec.call.Decision.Denied;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.Method;
import java.util.List;
import java.util.Optional;

/** Decides the provider calls of one attempt from its reviewed declarations and its grant. It never sees a value. */
public final class CallPolicy {
    public static final int MAX_CALLS = 16;

    private final ActionContract action;
    private final Grant grant;
    private final List<StoredInput> held;
    private final CredentialRules rules;

    /** For use without a Space, which alone knows the providers that its operator has added. */
    public CallPolicy(Manifest manifest, ActionContract action, Grant grant) {
        this(manifest, action, grant, BuiltInProviders.among(action.integrations()));
    }

    /** {@code providers} are those of the Action's Integrations. */
    public CallPolicy(Manifest manifest, ActionContract action, Grant grant, List<Provider> providers) {
        this.action = action;
        this.grant = grant;
        List<StoredInput> declared = action.storedInputs().stream()
                .map(id -> manifest.storedInput(id).orElseThrow())
                .toList();
        // A grant cannot widen the contract: an id that the Action does not declare is not held.
        this.held = declared.stream()
                .filter(input -> grant.held().contains(input.id()))
                .toList();
        this.rules = new CredentialRules(
                manifest.allowedHosts(),
                declared,
                held.stream().map(StoredInput::id).toList(),
                providers);
    }

    /** The first rule for any frame, and the only one that needs no declarations. {@code ordinal} counts from 1. */
    public static Optional<Denied> overLimit(long ordinal) {
        return ordinal > MAX_CALLS
                ? Optional.of(Denied.refused("an attempt may make " + MAX_CALLS + " calls, refused ones included"))
                : Optional.empty();
    }

    /** The Stored Inputs held for this attempt, whatever their host. */
    public List<StoredInput> held() {
        return held;
    }

    public List<Provider> integrations() {
        return rules.integrations();
    }

    /** Applies every rule that follows {@link #overLimit}. */
    public Decision decide(JsonNode frame) {
        Optional<String> authorization = action.authorization();
        if (authorization.isPresent() && !grant.authorized()) {
            return Denied.refused("the Action declares " + authorization.get() + " and has not been given it yet");
        }
        Decision decision = rules.decide(frame);
        return decision instanceof Admitted call ? checkMethod(call) : decision;
    }

    private Decision checkMethod(Admitted call) {
        boolean declaredRead = action.effect() == Effect.READ_ONLY;
        boolean allowable = declaredRead && call.request().method() == Method.POST;
        if (call.request().method().isRead() || (allowable && grant.allowPost())) {
            return call;
        }
        String remedy = declaredRead
                ? "; the Captain can allow POST, and no other method, with --allow-post " + action.id()
                : "";
        if (grant.readOnly()) {
            return Denied.refused("a --read-only install sends only GET and HEAD" + remedy);
        }
        return declaredRead ? Denied.refused("a read_only Action sends only GET and HEAD" + remedy) : call;
    }
}
