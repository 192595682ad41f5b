package dev.postern.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.call.ResolvedStoredInput;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Secret;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A connection in the place of a Stored Input.
 *
 * @param inner how its kind authenticates; absent if it cannot be used, and {@code fault} then says why
 * @param ownHeader whether it is sent in {@code Authorization}, wherever the Assistant would have put it
 */
public record ResolvedConnection(String key, Optional<ResolvedCredential> inner, boolean ownHeader, String fault)
        implements ResolvedCredential {
    /** {@code opened} is credential-svc's answer: a {@code kind} with its {@code values}, or a {@code fault}. */
    public static ResolvedConnection of(StoredInput input, JsonNode opened) {
        if (opened.has("fault")) {
            return new ResolvedConnection(
                    input.key(), Optional.empty(), false, opened.path("fault").asText());
        }
        JsonNode values = opened.required("values");
        ConnectionKind kind = ConnectionKind.named(opened.required("kind").asText());
        ResolvedCredential inner = switch (kind) {
            case TOKEN -> stored(input, values.required("value").asText());
            case BASIC ->
                stored(
                        StoredInput.inAuthorization(input.id(), input.host(), "Basic", true),
                        values.required("user").asText() + ":"
                                + values.path("password").asText());
            case CLIENT_CREDENTIALS, GITHUB_APP ->
                stored(
                        StoredInput.inAuthorization(input.id(), input.host(), "Bearer", false),
                        values.required("value").asText());
            case AWS_SIGV4 -> SigV4Credential.of(input.key(), values);
        };
        return new ResolvedConnection(input.key(), Optional.of(inner), kind != ConnectionKind.TOKEN, "");
    }

    @Override
    public Verdict authenticate(Verdict.Admitted call) {
        if (ownHeader && call.request().header("authorization").isPresent()) {
            return call.refuse("the call sets Authorization, which carries the connection that is bound to " + key);
        }
        return inner.map(held -> held.authenticate(call))
                .orElseGet(() -> call.lacks("the connection that is bound to " + key + " cannot be used. " + fault));
    }

    @Override
    public Stream<String> secrets() {
        return inner.stream().flatMap(ResolvedCredential::secrets);
    }

    @Override
    public Optional<String> sent() {
        return inner.flatMap(ResolvedCredential::sent);
    }

    private static ResolvedCredential stored(StoredInput input, String value) {
        return new ResolvedStoredInput(input, Map.of(input.id(), new Secret(value)));
    }
}
