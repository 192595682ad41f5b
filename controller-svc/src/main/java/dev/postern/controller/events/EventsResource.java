package dev.postern.controller.events;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.EventsView;
import dev.postern.api.ShareView;
import dev.postern.api.View;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.function.Function;

/** A Team's place at the event broker. */
@Path("/v1/teams/{team}/events")
public final class EventsResource {
    private final Teams teams;
    private final Broker broker;
    private final BrokerTenancy tenancy;
    private final TeamLimits limits;
    private final Exchange exchange;

    EventsResource(Teams teams, Broker broker, BrokerTenancy tenancy, TeamLimits limits, Exchange exchange) {
        this.teams = teams;
        this.broker = broker;
        this.tenancy = tenancy;
        this.limits = limits;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(
            name = "events.read",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode read(String team) {
        return limited(
                team,
                tenant -> describe(tenant)
                        .withShares(tenancy.shares(tenant).stream()
                                .map(EventsResource::describe)
                                .toList()));
    }

    @POST
    @Path("principal")
    @Endpoint(
            name = "events.connect",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode connect(String team) {
        return limited(
                team,
                tenant -> describe(tenant).withPassword(tenancy.connect(tenant).reveal()));
    }

    @DELETE
    @Path("principal")
    @Endpoint(
            name = "events.disconnect",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode disconnect(String team) {
        return limited(team, tenant -> {
            tenancy.disconnect(tenant);
            return describe(tenant);
        });
    }

    @PUT
    @Path("shares/{topic}/{reader}")
    @Endpoint(
            name = "events.share",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode share(String team, String topic, String reader) {
        return limited(team, owner -> {
            BrokerTenancy.Share share = literal(owner, topic, reader);
            teams.get(share.reader());
            tenancy.share(owner, share);
            return describe(share);
        });
    }

    @DELETE
    @Path("shares/{topic}/{reader}")
    @Endpoint(
            name = "events.unshare",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode unshare(String team, String topic, String reader) {
        return limited(team, owner -> {
            BrokerTenancy.Share share = literal(owner, topic, reader);
            tenancy.unshare(share);
            return describe(share);
        });
    }

    /** Under the Team's rate, since each request opens a connection to the broker. */
    @SuppressWarnings("try")
    private JsonNode limited(String team, Function<Tenant, View> work) {
        TeamId id = teams.existing(team);
        try (QueuePermit permit = limits.enter(id)) {
            return work.apply(new Tenant(id)).toJson();
        }
    }

    private BrokerTenancy.Share literal(Tenant owner, String topic, String reader) {
        if (!topic.startsWith(owner.prefix()) || !topic.matches("[A-Za-z0-9._-]{1,249}")) {
            throw ProblemException.badRequest(
                    "Name one topic of the Team's own in full, such as " + owner.operations() + ".");
        }
        BrokerTenancy.Share share = new BrokerTenancy.Share(topic, new TeamId(reader));
        exchange.about(owner.team() + "/" + topic + "/" + reader);
        return share;
    }

    private EventsView describe(Tenant tenant) {
        return EventsView.of(broker.addresses(), "SCRAM-SHA-256", tenant.user(), tenant.prefix(), tenant.topics());
    }

    private static ShareView describe(BrokerTenancy.Share share) {
        return new ShareView(share.topic(), share.reader().value());
    }
}
