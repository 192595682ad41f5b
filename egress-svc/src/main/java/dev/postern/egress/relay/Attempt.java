package dev.postern.egress.relay;

import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.value.TeamId;

/** An attempt joined with the reviewed artifact that it names. The Assistant's id comes from the artifact. */
record Attempt(TeamId team, Manifest manifest, CallPolicy policy) {
    String assistant() {
        return manifest.id();
    }
}
