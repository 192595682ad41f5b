package dev.postern.controller.install;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.review.Terms;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;

/** An Assistant as a Team's Captain approved it. */
public record Install(TeamId team, Admitted artifact, Narrowing narrowing) {
    public Digest digest() {
        return artifact.digest();
    }

    /** Everything that was reviewed, hidden Actions included. */
    public Policy policy() {
        return artifact.policy();
    }

    public String assistant() {
        return policy().manifest().id();
    }

    /** The Actions that a caller may see and invoke. */
    public List<ActionContract> actions() {
        return policy().contract().actions().stream().filter(narrowing::shows).toList();
    }

    /** Empty for a hidden Action, as for one that does not exist. */
    public Optional<ActionContract> action(String id) {
        return policy().contract().action(id).filter(narrowing::shows);
    }

    /** The schema that a caller is shown. */
    public JsonNode inputSchema(ActionContract action) {
        return action.operation()
                .<JsonNode>map(own -> own.inputSchema(narrowing.pins()))
                .orElseGet(action::inputSchema);
    }

    /** Whether its Actions are too many to be tools of their own, so that an agent searches for them. */
    public boolean isSearched() {
        return policy().contract().isImported()
                && policy().contract().actions().stream()
                        .filter(narrowing::shows)
                        .skip(Contract.MAX_LISTED)
                        .findAny()
                        .isPresent();
    }

    /** The Actions that are tools of their own. */
    public List<ActionContract> listed() {
        return isSearched()
                ? narrowing.featured().stream()
                        .flatMap(id -> action(id).stream())
                        .toList()
                : actions();
    }

    Terms terms() {
        return new Terms(artifact, narrowing);
    }

    /** The reference of the connection that stands in for a Stored Input. */
    public Optional<String> connection(String storedInput) {
        return policy().manifest()
                .storedInput(storedInput)
                .flatMap(input -> narrowing.bindings().reference(storedInput));
    }
}
