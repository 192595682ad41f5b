package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.driver.CredentialSets;
import dev.postern.controller.grant.Grants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Installs;
import dev.postern.controller.team.Revisions;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.Optional;

/** Connects and disconnects OAuth grants: an Assistant's Integrations, and the OAuth profiles of a Service's form. */
@Path("/admin/teams/{team}/grants")
public final class GrantPages {
    private final Pages pages;
    private final AdminSession adminSession;
    private final Grants grants;
    private final Installs installs;
    private final Integrations integrations;
    private final CredentialSets sets;

    GrantPages(
            Pages pages,
            AdminSession adminSession,
            Grants grants,
            Installs installs,
            Integrations integrations,
            CredentialSets sets) {
        this.pages = pages;
        this.adminSession = adminSession;
        this.grants = grants;
        this.installs = installs;
        this.integrations = integrations;
        this.sets = sets;
    }

    @POST
    @Path("{kind}/{service}/{id}/connect")
    @Endpoint(name = "grant.authorize", callers = CAPTAIN, mutates = true)
    public JsonNode connect(String kind, @PathParam("service") String owner, String id, JsonBody body) {
        Grants.Wanted wanted = find(kind, owner, id);
        Revisions.require(
                Optional.of(new SubmittedForm(body).revision()),
                wanted.revision(),
                "install-changed",
                "The scopes that it asks for changed");
        adminSession.requireRecentProof();
        return Pages.goTo(grants.begin(wanted, adminSession.browser()));
    }

    @POST
    @Path("{kind}/{service}/{id}/refresh")
    @Endpoint(name = "grant.refresh", callers = CAPTAIN, mutates = true)
    public JsonNode refresh(String kind, @PathParam("service") String owner, String id) {
        Grants.Wanted wanted = find(kind, owner, id);
        return pages.next(
                pageOf(wanted.owner()),
                grants.refresh(wanted, true).equals("reauthorization-required") ? "grant_dead" : "grant_live");
    }

    @POST
    @Path("{kind}/{service}/{id}/disconnect")
    @Endpoint(name = "grant.remove", callers = CAPTAIN, mutates = true)
    public JsonNode disconnect(String kind, @PathParam("service") String owner, String id, JsonBody body) {
        Grants.Wanted wanted = kind.equals("assistant")
                ? integrations.declaredOrUnused(installs.require(adminSession.team(), owner), id)
                : find(kind, owner, id);
        boolean force = new SubmittedForm(body).has("force");
        try {
            return pages.next(pageOf(wanted.owner()), grants.disconnect(wanted, force) ? "disconnected" : "forgotten");
        } catch (ProblemException e) {
            if (!e.code().equals("provider-failed")) {
                throw e;
            }
            return pages.next(pageOf(wanted.owner()), "not_revoked");
        }
    }

    static String pageOf(Grants.Owner owner) {
        return (owner.kind().equals("service") ? "/credentials/" : "/assistants/") + owner.id();
    }

    /** The grant that a profile of a Service's form asks for, if it is an OAuth profile. */
    static Optional<Grants.Wanted> wanted(TeamId team, String service, CredentialForm.Profile profile) {
        return profile.adapterId()
                .map(adapter -> new Grants.Wanted(
                        Grants.Owner.service(team, service), profile.id(), adapter, profile.scopes()));
    }

    /** The adapter and the scopes come from the reviewed manifest or the Service's form, never from the browser. */
    private Grants.Wanted find(String kind, String owner, String id) {
        if (kind.equals("assistant")) {
            return integrations.declared(installs.require(adminSession.team(), owner), id);
        }
        return sets.read(adminSession.team(), owner)
                .form()
                .flatMap(form -> form.profile(id))
                .flatMap(profile -> wanted(adminSession.team(), owner, profile))
                .orElseThrow(
                        () -> new ProblemException(404, "profile-not-found", "The form has no such OAuth profile."));
    }
}
