package dev.postern.controller.install;

import dev.postern.review.Terms;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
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

    Terms terms() {
        return new Terms(artifact, narrowing);
    }
}
