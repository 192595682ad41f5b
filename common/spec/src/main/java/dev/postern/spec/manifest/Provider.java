package dev.postern.spec.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Route;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.value.InvalidValueException;
import java.util.List;

/** What an OAuth provider's grants may ask for, and where their access tokens may go. */
public record Provider(String id, String host, List<String> scopes, List<Route> routes) implements Credential {
    /**
     * Begins the id of every provider that an operator adds. A misspelt id is so refused with no Space at hand, and a
     * provider built into a later release takes nobody's id.
     */
    public static final String CUSTOM = "custom-";

    public static final Rule SCOPE =
            Rule.matching("[A-Za-z0-9][A-Za-z0-9:._/-]{0,255}", "must be 1 to 256 letters, digits and : . _ / -");

    public Provider {
        if (!Grammar.isId(id) || !Grammar.isHost(host)) {
            throw new InvalidValueException("an adapter needs an id like custom-gitlab, and a public API host name");
        }
        if (scopes.isEmpty() || !scopes.stream().allMatch(SCOPE::accepts)) {
            throw new InvalidValueException("an adapter needs scopes, each of letters, digits and : . _ / -");
        }
        scopes = List.copyOf(scopes);
        routes = List.copyOf(routes);
    }

    /** Each of {@code routes} is a method and a path, as in {@code GET /zones/*}. */
    public static Provider of(String id, String host, List<String> scopes, List<String> routes) {
        return new Provider(
                id, host, scopes, routes.stream().map(Provider::route).toList());
    }

    public static Provider fromJson(JsonNode json) {
        Members members = Members.of(json, "id", "api_host", "scopes", "routes");
        return of(members.text("id"), members.text("api_host"), members.texts("scopes"), members.texts("routes"));
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object().put("id", id).put("api_host", host);
        json.set("scopes", StrictJson.strings(scopes));
        return json.set(
                "routes", StrictJson.strings(routes.stream().map(Route::text).toList()));
    }

    @Override
    public String key() {
        return keyOf(id);
    }

    public static String keyOf(String integration) {
        return "integration:" + integration;
    }

    @Override
    public String title() {
        return "Integration " + id;
    }

    @Override
    public StoredInput.Slot slot() {
        return new StoredInput.Slot(StoredInput.Location.HEADER, "authorization");
    }

    @Override
    public String placement() {
        return "header authorization: Bearer <value>";
    }

    @Override
    public List<String> storedInputs() {
        return List.of();
    }

    private static Route route(String text) {
        return Route.parse(text)
                .orElseThrow(() -> new InvalidValueException(
                        "an adapter's route is a method and a path, like GET /projects/*/issues,"
                                + " and no segment of it may spell a word such as token or secret"));
    }
}
