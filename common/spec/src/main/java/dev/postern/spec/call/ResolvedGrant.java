package dev.postern.spec.call;

import dev.postern.spec.manifest.Provider;
import dev.postern.spec.value.Secret;
import java.util.Optional;
import java.util.stream.Stream;

/** An Integration's OAuth grant. The token is absent if it is not connected. */
public record ResolvedGrant(Provider provider, Optional<Secret> accessToken) implements ResolvedCredential {
    @Override
    public String key() {
        return provider.key();
    }

    @Override
    public Verdict authenticate(Verdict.Admitted call) {
        return sent().map(value -> new Header(provider.slot().name(), value))
                .filter(Header::isSendable)
                .<Verdict>map(header -> call.with(call.request().withHeader(header)))
                .orElseGet(() -> call.lacks(provider.title() + " is not connected"));
    }

    @Override
    public Stream<String> secrets() {
        return accessToken.map(Secret::reveal).stream();
    }

    @Override
    public Optional<String> sent() {
        return accessToken.map(token -> "Bearer " + token.reveal());
    }
}
