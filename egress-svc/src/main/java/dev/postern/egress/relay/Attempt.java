package dev.postern.egress.relay;

import dev.postern.spec.admission.Bindings;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.TeamId;
import java.util.List;

/** An attempt joined with the reviewed artifact that it names. The Assistant's id comes from the artifact. */
record Attempt(TeamId team, Manifest manifest, CallPolicy policy, Bindings bindings) {
    String assistant() {
        return manifest.id();
    }

    /** The Stored Inputs that a connection stands in for, or else the others. */
    List<StoredInput> held(boolean bound) {
        return policy.held().stream()
                .filter(input -> bindings.reference(input.id()).isPresent() == bound)
                .toList();
    }
}
