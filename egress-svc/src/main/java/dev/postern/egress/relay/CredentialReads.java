package dev.postern.egress.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.limit.SharedReads;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;

/** Questions to credential-svc. Those that are equal and arrive together share one answer. */
@Singleton
final class CredentialReads {
    private record Question(String path, JsonNode request) {}

    private final SharedReads<Question, JsonNode> reads = new SharedReads<>();
    private final Peer credentials;

    CredentialReads(Peers peers) {
        this.credentials = peers.named("credential");
    }

    Uni<JsonNode> ask(String path, JsonNode request) {
        return reads.read(new Question(path, request), () -> credentials.send(HttpMethod.POST, path, request));
    }
}
