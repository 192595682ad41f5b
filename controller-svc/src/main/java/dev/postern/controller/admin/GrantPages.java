package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.driver.DriverResource;
import dev.postern.controller.grant.Grants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Installs;
import dev.postern.controller.team.Revisions;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.Optional;

/** Connects and disconnects OAuth grants: an Assistant's Integrations, and the OAuth profiles of a Service's form. */
@Path("/admin/teams/{team}/grants")
public final class GrantPages {
    private final Pages pages;
    private final Visit visit;
    private final Grants grants;
    private final Installs installs;
    private final Integrations integrations;
    private final DriverResource drivers;

    GrantPages(
            Pages pages,
            Visit visit,
            Grants grants,
            Installs installs,
            Integrations integrations,
            DriverResource drivers) {
        this.pages = pages;
        this.visit = visit;
        this.grants = grants;
        this.installs = installs;
        this.integrations = integrations;
        this.drivers = drivers;
    }

    @POST
    @Path("{kind}/{service}/{id}/connect")
    @Operation(name = "grant.authorize", callers = CAPTAIN, mutates = true)
    public JsonNode connect(String kind, @PathParam("service") String owner, String id, JsonBody body) {
        Grants.Wanted wanted = find(kind, owner, id);
        Revisions.require(
                Optional.of(new Form(body).revision()),
                wanted.revision(),
                "install-changed",
                "The scopes that it asks for changed");
        visit.requireRecentProof();
        return Pages.goTo(grants.begin(wanted, visit.browser()));
    }

    @POST
    @Path("{kind}/{service}/{id}/refresh")
    @Operation(name = "grant.refresh", callers = CAPTAIN, mutates = true)
    public JsonNode refresh(String kind, @PathParam("service") String owner, String id) {
        Grants.Wanted wanted = find(kind, owner, id);
        return pages.next(
                pageOf(wanted.owner()),
                grants.refresh(wanted, true).equals("reauthorization-required") ? "grant_dead" : "grant_live");
    }

    @POST
    @Path("{kind}/{service}/{id}/disconnect")
    @Operation(name = "grant.remove", callers = CAPTAIN, mutates = true)
    public JsonNode disconnect(String kind, @PathParam("service") String owner, String id, JsonBody body) {
        Grants.Wanted wanted = kind.equals("assistant")
                ? integrations.declaredOrUnused(installs.require(visit.team(), owner), id)
                : find(kind, owner, id);
        boolean force = new Form(body).has("force");
        try {
            grants.disconnect(wanted, force);
        } catch (ProblemException e) {
            if (!e.code().equals("provider-failed")) {
                throw e;
            }
            return pages.next(pageOf(wanted.owner()), "not_revoked");
        }
        return pages.next(pageOf(wanted.owner()), force ? "forgotten" : "disconnected");
    }

    static String pageOf(Grants.Owner owner) {
        return (owner.kind().equals("service") ? "/credentials/" : "/assistants/") + owner.id();
    }

    /** {@code profile} is an OAuth profile of a validated form. */
    static Grants.Wanted wanted(TeamId team, String service, JsonNode profile) {
        return new Grants.Wanted(
                Grants.Owner.service(team, service),
                profile.path("id").asText(),
                profile.path("adapter_id").asText(),
                profile.path("scopes").valueStream().map(JsonNode::asText).toList());
    }

    /** The adapter and the scopes come from the reviewed manifest or the Service's form, never from the browser. */
    private Grants.Wanted find(String kind, String owner, String id) {
        if (kind.equals("assistant")) {
            return integrations.declared(installs.require(visit.team(), owner), id);
        }
        return drivers.read(visit.team().value(), owner)
                .at("/credential_form/profiles")
                .valueStream()
                .filter(profile -> profile.path("id").asText().equals(id) && profile.has("adapter_id"))
                .map(profile -> wanted(visit.team(), owner, profile))
                .findFirst()
                .orElseThrow(
                        () -> new ProblemException(404, "profile-not-found", "The form has no such OAuth profile."));
    }
}
