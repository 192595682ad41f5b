package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.limit.SharedReads;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.peer.PolicyClient;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.CallPolicy;
import dev.postern.spec.call.Grant;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the other Services know of an attempt: its policy, which never changes, and its values, which are never kept. */
@Singleton
final class Attempts {
    private record Question(String path, JsonNode request) {}

    private final SharedReads<Question, JsonNode> reads = new SharedReads<>();
    private final PolicyClient policies;
    private final ProviderDirectory providers;
    private final Peer credentials;

    Attempts(PolicyClient policies, ProviderDirectory providers, Peers peers) {
        this.providers = providers;
        this.policies = policies;
        this.credentials = peers.named("credential");
    }

    Uni<Attempt> of(Grant grant) {
        return policies.policy(grant.team(), grant.digest()).chain(policy -> {
            ActionContract action = policy.contract()
                    .action(grant.action())
                    .orElseThrow(
                            () -> new ProblemException(404, "action-not-found", "The artifact has no such Action."));
            return providers
                    .named(action.integrations())
                    .map(found -> new Attempt(
                            grant.team(), policy.manifest(), new CallPolicy(policy.manifest(), action, grant, found)));
        });
    }

    Uni<HeldValues> open(Attempt attempt) {
        List<Credential> held = new ArrayList<>(attempt.policy().held());
        Uni<Map<String, Secret>> opened = openInputs(attempt);
        for (Provider provider : attempt.policy().integrations()) {
            held.add(provider);
            opened = opened.call(values -> openToken(attempt, provider)
                    .invoke(token -> token.ifPresent(value -> values.put(provider.key(), value))));
        }
        return opened.map(values -> new HeldValues(held, values));
    }

    /** Empty unless the grant is for this very host and for the scopes that the Captain reviewed. */
    private Uni<Optional<Secret>> openToken(Attempt attempt, Provider provider) {
        ObjectNode request = StrictJson.object().put("api_host", provider.host());
        request.set(
                "scopes",
                StrictJson.strings(attempt.manifest()
                        .integration(provider.id())
                        .orElseThrow()
                        .scopes()));
        String path = "/v1/teams/%s/grants/assistant/%s/%s/open"
                .formatted(attempt.team(), attempt.assistant(), provider.id());
        return ask(path, request)
                .map(answer -> Members.of(answer, "access_token")
                        .optionalText("access_token")
                        .map(Secret::new));
    }

    private Uni<Map<String, Secret>> openInputs(Attempt attempt) {
        List<StoredInput> held = attempt.policy().held();
        if (held.isEmpty()) {
            return Uni.createFrom().item(new HashMap<>());
        }
        ObjectNode request = StrictJson.object();
        ArrayNode inputs = request.putArray("inputs");
        held.forEach(input -> inputs.addObject().put("id", input.id()).put("host", input.host()));
        String path = "/v1/teams/" + attempt.team() + "/assistants/" + attempt.assistant() + "/stored-inputs/open";
        return ask(path, request).map(Attempts::values);
    }

    private Uni<JsonNode> ask(String path, JsonNode request) {
        return reads.read(new Question(path, request), () -> credentials.send(HttpMethod.POST, path, request));
    }

    private static Map<String, Secret> values(JsonNode answer) {
        Map<String, Secret> values = new HashMap<>();
        for (JsonNode element : Members.of(answer, "values").array("values")) {
            Members value = Members.of(element, "id", "generation", "value");
            values.put(value.text("id"), new Secret(value.text("value")));
        }
        return values;
    }
}
