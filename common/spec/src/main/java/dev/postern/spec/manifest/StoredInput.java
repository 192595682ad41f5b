package dev.postern.spec.manifest;

import dev.postern.spec.route.Route;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The declaration of a pasted secret: where it may go and how it is placed.
 *
 * @param hmac the id of the Stored Input that this one signs; the signature is placed instead of the value
 * @param pair whether the value is {@code USER:PASSWORD}, and is placed in base64
 */
public record StoredInput(
        String id,
        String label,
        String description,
        String helpUrl,
        String host,
        List<Route> routes,
        Slot slot,
        Optional<String> scheme,
        Optional<String> hmac,
        boolean pair)
        implements Credential {
    public StoredInput {
        routes = List.copyOf(routes);
    }

    public StoredInput(
            String id,
            String label,
            String description,
            String helpUrl,
            String host,
            List<Route> routes,
            Slot slot,
            Optional<String> scheme,
            Optional<String> hmac) {
        this(id, label, description, helpUrl, host, routes, slot, scheme, hmac, false);
    }

    /** One that no Assistant declared, for a value that goes to one place. */
    public static StoredInput placed(String id, String host, Slot slot, Optional<String> scheme, boolean pair) {
        return new StoredInput(id, id, "", "", host, List.of(), slot, scheme, Optional.empty(), pair);
    }

    public static StoredInput inAuthorization(String id, String host, String scheme, boolean pair) {
        return placed(id, host, new Slot(Location.HEADER, "Authorization"), Optional.of(scheme), pair);
    }

    @Override
    public String key() {
        return id;
    }

    @Override
    public String title() {
        return "Stored Input " + id;
    }

    @Override
    public String placement() {
        String value = scheme.map(word -> word + " ").orElse("")
                + hmac.map(signed -> "<HMAC of " + signed + ">").orElse(pair ? "<USER:PASSWORD in base64>" : "<value>");
        return switch (slot.location()) {
            case HEADER -> "header " + slot.name() + ": " + value;
            case QUERY -> "query " + slot.name() + "=" + value;
        };
    }

    @Override
    public List<String> storedInputs() {
        return Stream.concat(Stream.of(id), hmac.stream()).toList();
    }

    /** The header or query parameter that carries the value, spelled as in the manifest. */
    public record Slot(Location location, String name) {}

    public enum Location {
        HEADER,
        QUERY
    }
}
