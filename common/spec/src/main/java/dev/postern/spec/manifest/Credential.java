package dev.postern.spec.manifest;

import dev.postern.spec.route.Route;
import java.util.List;

/** Where one secret may go and how it is placed: a Stored Input's value, or an Integration's access token. */
public interface Credential {
    /** Unique among an Assistant's credentials of both kinds. */
    String key();

    /** How a reason names it, as in {@code Stored Input api-key}. */
    String title();

    String host();

    List<Route> routes();

    StoredInput.Slot slot();

    /** How it travels, as in {@code header Authorization: Bearer <value>}. */
    String placement();

    /** The ids of the Stored Inputs that must have a value before it can be sent. */
    List<String> storedInputs();
}
