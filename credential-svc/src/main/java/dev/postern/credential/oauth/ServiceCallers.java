package dev.postern.credential.oauth;

import static dev.postern.service.access.Caller.SERVICE;

import dev.postern.service.SettingFile;
import dev.postern.service.access.Authenticator;
import dev.postern.service.access.Caller;
import dev.postern.spec.value.Digest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The listed Services that the operator lets fetch the access tokens of their own OAuth profiles. */
@Singleton
final class ServiceCallers implements Authenticator {
    private final Map<Digest, Caller> callersByHash = new HashMap<>();

    ServiceCallers(OAuthConfig config) {
        config.serviceHashFiles().forEach((id, path) -> {
            SettingFile file = new SettingFile("postern.oauth.service-hash-files." + id, path);
            if (!file.text().matches("[0-9a-f]{64}")
                    || callersByHash.put(new Digest("sha256:" + file.text()), caller(id)) != null) {
                throw file.invalid("must hold the SHA-256 of this Service's own token, as 64 lowercase hex digits");
            }
        });
    }

    static Caller caller(String service) {
        return new Caller(SERVICE, SERVICE + ":" + service, Optional.empty());
    }

    // A lookup is not constant-time, but what it could leak is part of a hash, which reveals nothing of a token.
    @Override
    public Uni<Optional<Caller>> callerOf(Digest tokenHash) {
        return Uni.createFrom().item(Optional.ofNullable(callersByHash.get(tokenHash)));
    }
}
