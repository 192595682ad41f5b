package dev.postern.credential.oauth;

import static dev.postern.service.access.Caller.CONTROLLER;
import static dev.postern.service.access.Caller.EGRESS;
import static dev.postern.service.access.Caller.SERVICE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.database.keys.Keys;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** A Team's OAuth grants. An access token goes only to whoever places it, and a refresh token to nobody. */
@Path("/v1/teams/{team}/grants/{kind}/{owner}")
public final class GrantResource {
    private final GrantStore store;
    private final Refresher refresher;
    private final Disconnector disconnector;
    private final Keys keys;
    private final Exchange exchange;

    GrantResource(GrantStore store, Refresher refresher, Disconnector disconnector, Keys keys, Exchange exchange) {
        this.store = store;
        this.refresher = refresher;
        this.disconnector = disconnector;
        this.keys = keys;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(name = "grant.list", callers = CONTROLLER)
    public JsonNode list(String team, String kind, String owner) {
        ArrayNode listed = StrictJson.array();
        store.all(GrantKey.requireOwner(team, kind, owner), kind, owner)
                .forEach(row -> listed.add(store.describe(row)));
        return StrictJson.object().set("grants", listed);
    }

    @DELETE
    @Endpoint(name = "grant.purge", callers = CONTROLLER, mutates = true)
    public JsonNode purge(String team, String kind, String owner) {
        TeamId owning = GrantKey.requireOwner(team, kind, owner);
        exchange.about(team + "/" + owner);
        Disconnector.Removal removal = disconnector.forget(owning, kind, owner);
        return StrictJson.object()
                .put("removed", removal.count())
                .set("unrevoked", StrictJson.strings(removal.unrevoked()));
    }

    @POST
    @Path("{id}/refresh")
    @Endpoint(name = "grant.refresh", callers = CONTROLLER, mutates = true)
    public JsonNode refresh(String team, String kind, String owner, String id, JsonBody body) {
        GrantKey key = key(team, kind, owner, id);
        Members request = body.members("force", "rejected");
        boolean force = request.optionalBool("force").orElse(false);
        Optional<GrantRow> grant = request.optionalBool("rejected").orElse(false)
                ? refresher.markRejected(key)
                : force ? refresher.now(key) : refresher.ifDue(key);
        return store.describe(grant.orElseThrow(() -> new ProblemException(
                404, "grant-not-found", "This account is not connected. A Captain can connect it in the Admin.")));
    }

    @DELETE
    @Path("{id}")
    @Endpoint(name = "grant.remove", callers = CONTROLLER, mutates = true)
    public JsonNode remove(String team, String kind, String owner, String id, JsonBody body) {
        GrantKey key = key(team, kind, owner, id);
        boolean revoked = body.members("force").optionalBool("force").orElse(false)
                ? disconnector
                        .forget(store.find(key).stream().toList())
                        .unrevoked()
                        .isEmpty()
                : disconnector.disconnect(key);
        return StrictJson.object().put("id", id).put("revoked", revoked);
    }

    /** Gives a token only if the grant is for exactly the host and the scopes that the caller names. */
    @POST
    @Path("{id}/open")
    @Endpoint(
            name = "grant.open",
            callers = {EGRESS, SERVICE})
    public JsonNode open(String team, String kind, String owner, String id, JsonBody body) {
        GrantKey key = key(team, kind, owner, id);
        Caller caller = exchange.caller();
        boolean forService = kind.equals(GrantKey.SERVICE);
        if (forService
                ? !caller.equals(ServiceCallers.caller(owner))
                : !caller.role().equals(EGRESS)) {
            throw new ProblemException(403, "forbidden", "This caller may not read that grant's access token.");
        }
        Members request = body.members("api_host", "scopes");
        String host = request.text("api_host");
        String scopes = GrantRow.joined(request.texts("scopes"));
        ObjectNode answer = StrictJson.object();
        // The controller renews an Assistant's token before the attempt, whose few seconds would not suffice.
        (forService ? refresher.ifDue(key) : store.find(key))
                .filter(row -> store.isLive(row) && row.host.equals(host) && row.scopes.equals(scopes))
                .ifPresent(row ->
                        answer.put("access_token", row.tokens(keys).access().reveal()));
        return answer;
    }

    private GrantKey key(String team, String kind, String owner, String id) {
        GrantKey key = GrantKey.of(team, kind, owner, id);
        exchange.about(key.toString());
        return key;
    }
}
