package dev.postern.spec.review;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.Route;
import java.util.List;
import java.util.Optional;

/**
 * What a Captain approves by installing an artifact: everything that its Actions can reach, and with what.
 *
 * @param installed the version that it would replace
 * @param providers those of its Integrations, as far as they are known
 */
public record Review(Admitted artifact, Optional<Admitted> installed, List<Provider> providers) {
    public Review(Admitted artifact, Optional<Admitted> installed) {
        this(artifact, installed, BuiltInProviders.ALL);
    }

    public ObjectNode toJson() {
        Policy policy = artifact.policy();
        Manifest manifest = policy.manifest();
        ObjectNode review = StrictJson.object().put("digest", artifact.digest().value());
        review.putObject("assistant")
                .put("id", manifest.id())
                .put("version", manifest.version())
                .put("name", manifest.name())
                .put("summary", manifest.summary())
                .put("description", manifest.description())
                .put("github", manifest.github())
                .put("genesis", manifest.genesis().strip())
                .set("creators", StrictJson.strings(manifest.creators()));
        review.set("hosts", StrictJson.strings(manifest.allowedHosts()));
        ArrayNode inputs = review.putArray("stored_inputs");
        manifest.storedInputs().forEach(input -> inputs.add(describe(input)));
        ArrayNode integrations = review.putArray("integrations");
        manifest.integrations().forEach(each -> integrations.add(describe(each)));
        ArrayNode actions = review.putArray("actions");
        policy.contract()
                .actions()
                .forEach(action -> actions.add(describe(action)
                        .<ObjectNode>set(
                                "open_hosts", StrictJson.strings(new Reach(policy, providers).openHosts(action)))));
        review.setAll(artifact.build().toJson().retain("python", "platform", "source", "dependencies"));
        installed.ifPresent(current -> review.set("upgrade", upgradeFrom(current)));
        return review;
    }

    private ObjectNode upgradeFrom(Admitted current) {
        ObjectNode upgrade = StrictJson.object()
                .put("replaces", current.digest().value())
                .put("version", current.policy().manifest().version());
        ArrayNode changes = upgrade.putArray("changes");
        Upgrade.changes(current, artifact).forEach(change -> changes.add(change.toJson()));
        return upgrade;
    }

    /** How a credential travels, as in {@code header Authorization: Bearer <value>}. */
    static String placement(Credential input) {
        String value = input.scheme().map(scheme -> scheme + " ").orElse("")
                + input.hmac().map(signed -> "<HMAC of " + signed + ">").orElse("<value>");
        return switch (input.slot().location()) {
            case HEADER -> "header " + input.slot().name() + ": " + value;
            case QUERY -> "query " + input.slot().name() + "=" + value;
        };
    }

    private ObjectNode describe(Manifest.Integration integration) {
        ObjectNode json =
                StrictJson.object().put("id", integration.id()).set("scopes", StrictJson.strings(integration.scopes()));
        for (Provider provider : providers) {
            if (provider.id().equals(integration.id())) {
                json.put("host", provider.host())
                        .set("routes", provider.toJson().path("routes"));
            }
        }
        return json;
    }

    private static ObjectNode describe(StoredInput input) {
        ObjectNode json = StrictJson.object()
                .put("id", input.id())
                .put("label", input.label())
                .put("description", input.description())
                .put("help_url", input.helpUrl())
                .put("host", input.host())
                .put("placement", placement(input));
        ArrayNode routes = json.putArray("routes");
        input.routes().forEach(route -> routes.add(describe(route)));
        return json;
    }

    private static ObjectNode describe(Route route) {
        ObjectNode json =
                StrictJson.object().put("method", route.method().name()).put("path", route.path());
        for (Route.Selector selector : route.query()) {
            json.withArrayProperty("query")
                    .addObject()
                    .put("name", selector.name())
                    .set("values", StrictJson.strings(selector.values()));
        }
        return json;
    }

    static ObjectNode describe(ActionContract action) {
        ObjectNode json = StrictJson.object()
                .put("id", action.id())
                .put("description", action.description())
                .put("effect", action.effect().wireName());
        json.set("stored_inputs", StrictJson.strings(action.storedInputs()));
        json.set("integrations", StrictJson.strings(action.integrations()));
        json.set("input_files", StrictJson.strings(action.inputFiles()));
        json.set("human_requests", StrictJson.strings(action.humanRequests()));
        return json;
    }
}
