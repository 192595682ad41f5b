package dev.postern.spec.authority;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import java.util.ArrayList;
import java.util.List;

/** Tries a URL against a manifest with the code that decides real calls. */
public final class RouteCheck {
    private RouteCheck() {}

    /**
     * Decides the call for an Action that declares every credential of the manifest, holds every Stored Input and may
     * write. An admission's reason names the route of each credential for the host.
     */
    public static Verdict check(Manifest manifest, String method, String url) {
        ObjectNode frame =
                StrictJson.object().put("type", "fetch").put("method", method).put("url", url);
        frame.putArray("headers");
        List<Credential> credentials = new ArrayList<>(manifest.storedInputs());
        credentials.addAll(BuiltInProviders.among(manifest.integrationIds()));
        List<String> held =
                manifest.storedInputs().stream().map(StoredInput::id).toList();
        return Layer.decide(List.of(new AssistantLayer(manifest.allowedHosts(), credentials, held)), frame);
    }
}
