package dev.postern.controller.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.audit.Chain;
import dev.postern.chain.Link;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.net.URLEncoder;
import java.util.Optional;

/** Where the operator reads the Space's audit chains. */
@Path("/v1/audit/{chain}")
public final class AuditResource {
    private final Chain own;
    private final Peer credentials;

    AuditResource(Chain own, Peers peers) {
        this.own = own;
        this.credentials = peers.named("credential");
    }

    @GET
    @Endpoint(name = "audit.read", callers = Caller.OPERATOR)
    public JsonNode read(String chain, @QueryParam("after") Optional<String> after) {
        return switch (chain) {
            case "controller" -> own.page(after);
            case "credential" ->
                credentials
                        .get("/v1/audit"
                                + after.map(seq -> "?after=" + URLEncoder.encode(seq, UTF_8))
                                        .orElse(""))
                        .await()
                        .indefinitely();
            default -> throw new ProblemException(404, "chain-not-found", "The chains are " + Link.CHAINS + ".");
        };
    }
}
