package dev.postern.spec.call;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.manifest.StoredInput.Location;
import dev.postern.spec.route.Route;
import dev.postern.spec.value.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Frames and declarations for the tests of this package. */
final class Calls {
    static final String HOST = "api.example.com";

    private Calls() {}

    static ObjectNode frame(String method, String url, String... headerNamesAndValues) {
        ObjectNode frame =
                StrictJson.object().put("type", "fetch").put("method", method).put("url", url);
        var headers = frame.putArray("headers");
        for (int i = 0; i < headerNamesAndValues.length; i += 2) {
            headers.addArray().add(headerNamesAndValues[i]).add(headerNamesAndValues[i + 1]);
        }
        return frame;
    }

    static StoredInput header(String id, String name, String scheme, String hmac, Route... routes) {
        return input(id, new StoredInput.Slot(Location.HEADER, name), scheme, hmac, routes);
    }

    static StoredInput query(String id, String name, String hmac, Route... routes) {
        return input(id, new StoredInput.Slot(Location.QUERY, name), null, hmac, routes);
    }

    /** One value, sent as a bearer token. */
    static HeldValues holding(String value) {
        return Calls.held(List.of(header("key", "Authorization", "Bearer", null)), Map.of("key", new Secret(value)));
    }

    private static StoredInput input(String id, StoredInput.Slot slot, String scheme, String hmac, Route... routes) {
        return new StoredInput(
                id,
                "Key",
                "A key.",
                "https://example.com/keys",
                HOST,
                List.of(routes),
                slot,
                Optional.ofNullable(scheme),
                Optional.ofNullable(hmac));
    }

    static HeldValues held(List<StoredInput> inputs, Map<String, Secret> values) {
        return new HeldValues(ResolvedStoredInput.all(inputs, values));
    }
}
