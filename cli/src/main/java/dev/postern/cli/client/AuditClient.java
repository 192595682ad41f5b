package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.chain.Link;
import java.io.IOException;

/** The Space's audit chains, for the operator. */
public final class AuditClient {
    private final Connection space;

    AuditClient(Connection space) {
        this.space = space;
    }

    public interface Receiver {
        void accept(Link link) throws IOException;
    }

    /** Reads one chain after the other, each up to a checkpoint that is no older than this call. */
    public void read(Receiver receiver) throws IOException, InterruptedException {
        for (String chain : Link.CHAINS) {
            JsonNode links = space.send("GET", "/v1/audit/" + chain).path("links");
            while (!links.isEmpty()) {
                for (JsonNode link : links) {
                    receiver.accept(Link.fromJson(link));
                }
                links = space.send(
                                "GET",
                                "/v1/audit/" + chain + "?after="
                                        + links.get(links.size() - 1)
                                                .path("seq")
                                                .asLong())
                        .path("links");
            }
        }
    }
}
