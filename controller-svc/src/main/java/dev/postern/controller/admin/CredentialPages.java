package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialSetView;
import dev.postern.api.Views;
import dev.postern.controller.assistant.Connections;
import dev.postern.controller.driver.CredentialSets;
import dev.postern.controller.grant.Grants;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.value.Secret;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.stream.Stream;

/** A Team's own credentials at the Space's Services. A form is drawn only once all of it has been validated. */
@Path("/admin/teams/{team}/credentials")
public final class CredentialPages {
    private final Pages pages;
    private final CredentialSets sets;
    private final Grants grants;
    private final Connections connections;
    private final AdminSession adminSession;

    CredentialPages(
            Pages pages, CredentialSets sets, Grants grants, AdminSession adminSession, Connections connections) {
        this.connections = connections;
        this.adminSession = adminSession;
        this.pages = pages;
        this.sets = sets;
        this.grants = grants;
    }

    @GET
    @Endpoint(name = "service.list", callers = CAPTAIN)
    public Response list() {
        ObjectNode data = sets.services().toJson();
        data.set("connections", Views.toJson(connections.all(adminSession.team())));
        return pages.show(
                "credentials", data.set("kinds", ConnectionKind.FORM.document().path("profiles")));
    }

    @GET
    @Path("{service}")
    @Endpoint(name = "service.read", callers = CAPTAIN)
    public Response show(String service) {
        CredentialSets.Listing listing = sets.read(adminSession.team(), service);
        ObjectNode data = listing.view().toJson();
        Stream.of("create", "verify", "rotate", "remove")
                .forEach(verb ->
                        data.put("may_" + verb, listing.manifest().operations().contains("credential." + verb)));
        // An id goes into addresses, and a Service may have been written by anyone.
        listing.sets().forEach(set -> CredentialSets.requireId(set.id()));
        for (int k = 0; k < listing.sets().size(); k++) {
            data.withObject("/credentials/" + k)
                    .put(
                            "refused",
                            Views.each(listing.view().refused())
                                    .contains(listing.sets().get(k).id()));
        }
        listing.form().ifPresent(form -> {
            data.put("full", !form.many() && !listing.sets().isEmpty());
            for (int i = 0; i < form.profiles().size(); i++) {
                CredentialForm.Profile profile = form.profiles().get(i);
                ObjectNode shown = data.withObject("/credential_form/profiles/" + i)
                        .put("key", Secret.randomToken().reveal());
                GrantPages.wanted(adminSession.team(), service, profile)
                        .ifPresent(grant ->
                                shown.set("grant", grants.describe(grant).toJson()));
                for (int k = 0; k < listing.sets().size(); k++) {
                    if (listing.sets().get(k).profileId().equals(profile.id())) {
                        data.withObject("/credentials/" + k).set("profile", shown);
                    }
                }
            }
        });
        return pages.show("credentials", "service", data).build();
    }

    @POST
    @Path("{service}/sets")
    @Endpoint(name = "credential.create", callers = CAPTAIN, mutates = true)
    public JsonNode create(String service, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        sets.create(adminSession.team(), service, values(form), form.text("key"));
        return pages.next("/credentials/" + service, "set_created");
    }

    @POST
    @Path("{service}/sets/{id}/verify")
    @Endpoint(name = "credential.verify", callers = CAPTAIN)
    public JsonNode verify(String service, String id) {
        return pages.next(
                "/credentials/" + service,
                sets.verify(adminSession.team(), service, id).verdict().equals("valid") ? "set_valid" : "set_invalid");
    }

    @POST
    @Path("{service}/sets/{id}/use")
    @Endpoint(name = "credential.use", callers = CAPTAIN, mutates = true)
    public JsonNode use(String service, String id) {
        adminSession.requireRecentProof();
        sets.use(adminSession.team(), service, id);
        return pages.next("/credentials/" + service, "set_in_force");
    }

    @POST
    @Path("{service}/sets/{id}/rotate")
    @Endpoint(name = "credential.rotate", callers = CAPTAIN, mutates = true)
    public JsonNode rotate(String service, String id, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        explainingStale(
                service,
                id,
                form.generation(),
                () -> sets.rotate(adminSession.team(), service, id, values(form), form.generation()));
        return pages.next("/credentials/" + service, "set_rotated");
    }

    @POST
    @Path("{service}/sets/{id}/remove")
    @Endpoint(name = "credential.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String service, String id, JsonBody body) {
        long shown = new SubmittedForm(body).generation();
        explainingStale(service, id, shown, () -> sets.remove(adminSession.team(), service, id, shown));
        return pages.next("/credentials/" + service, "set_removed");
    }

    /** A Service's 409 and 404 have several causes, so its list is read to tell whether this was the one. */
    private void explainingStale(String service, String id, long shown, Runnable change) {
        try {
            change.run();
        } catch (ProblemException e) {
            if (e.status() != 409 && e.status() != 404) {
                throw e;
            }
            Optional<Long> now = sets.read(adminSession.team(), service).sets().stream()
                    .filter(set -> set.id().equals(id))
                    .map(CredentialSetView::generation)
                    .findFirst();
            if (now.equals(Optional.of(shown))) {
                throw e;
            }
            throw new ProblemException(
                    409,
                    "stale-generation",
                    now.map(generation -> "This credential was rotated after you opened the page: you saw generation "
                                            + shown + ", and it is now at " + generation + ".")
                                    .orElse("This credential was removed after you opened the page.")
                            + " Nothing was changed. Reload the page, then decide again.");
        }
    }

    private static CredentialSets.Values values(SubmittedForm form) {
        return new CredentialSets.Values(
                form.text("profile"), form.text("label").strip(), form.values());
    }
}
