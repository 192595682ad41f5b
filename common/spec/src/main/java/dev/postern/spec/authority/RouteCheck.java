package dev.postern.spec.authority;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.RouteTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tries a URL against a manifest with the code that decides real calls. */
public final class RouteCheck {
    private RouteCheck() {}

    /**
     * Decides the call for an Action that declares every credential of the manifest, holds every Stored Input and may
     * write. An admission's reason names the route of each credential for the host.
     */
    public static Verdict check(Manifest manifest, String method, String url) {
        return check(manifest, Optional.empty(), method, url);
    }

    /** The same for an Action that has every route in {@code table}. */
    public static Verdict check(Manifest manifest, Optional<RouteTable> table, String method, String url) {
        ObjectNode frame = FetchFrame.of(method, url, List.of(), new byte[0]);
        List<Credential> credentials = new ArrayList<>(manifest.storedInputs());
        credentials.addAll(BuiltInProviders.among(manifest.integrationIds()));
        List<String> held =
                manifest.storedInputs().stream().map(StoredInput::id).toList();
        return Layer.decide(
                List.of(new AssistantLayer(
                        manifest.allowedHosts(), credentials, held, table.map(routes -> routes.givenTo("any")), "any")),
                frame);
    }
}
