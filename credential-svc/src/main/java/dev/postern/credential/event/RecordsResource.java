package dev.postern.credential.event;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.audit.Chain;
import dev.postern.database.events.Outbox;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Optional;

/** What the controller collects from this Service, which therefore needs no way to a broker or an operator. */
@Path("/v1")
public final class RecordsResource {
    private final Chain chain;
    private final Outbox outbox;

    RecordsResource(Chain chain, Outbox outbox) {
        this.chain = chain;
        this.outbox = outbox;
    }

    @GET
    @Path("audit")
    @Endpoint(name = "audit.read", callers = Caller.CONTROLLER)
    public JsonNode audit(@QueryParam("after") Optional<String> after) {
        return chain.page(after);
    }

    /** Not audited: it runs every second, and changes nothing that a Team or the operator keeps. */
    @POST
    @Path("events/next")
    @Endpoint(name = "events.next", callers = Caller.CONTROLLER)
    public JsonNode next(JsonBody body) {
        List<JsonNode> published = body.members("published").array("published");
        if (!published.stream().allMatch(JsonNode::isIntegralNumber)) {
            throw ProblemException.badRequest("\"published\" must be an array of ids.");
        }
        ArrayNode events = StrictJson.array();
        outbox.next(published.stream().map(JsonNode::longValue).toList()).forEach(event -> events.add(event.toJson()));
        return StrictJson.object().set("events", events);
    }
}
