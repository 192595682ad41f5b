package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ReviewView;
import dev.postern.api.StoredInputView;
import dev.postern.api.UninstalledView;
import dev.postern.api.Views;
import dev.postern.controller.assistant.Assistants;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.review.Reach;
import dev.postern.review.Review;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The installed Assistants, with their Stored Inputs and Integrations. */
@Path("/admin/teams/{team}/assistants")
public final class AssistantPages {
    private final Pages pages;
    private final Installs installs;
    private final StoredInputs storedInputs;
    private final Integrations integrations;
    private final ProviderDirectory directory;
    private final Teams teams;
    private final Assistants assistants;
    private final Suspensions suspensions;
    private final AdminSession adminSession;

    AssistantPages(
            Pages pages,
            Installs installs,
            StoredInputs storedInputs,
            Integrations integrations,
            ProviderDirectory directory,
            Teams teams,
            Assistants assistants,
            Suspensions suspensions,
            AdminSession adminSession) {
        this.adminSession = adminSession;
        this.suspensions = suspensions;
        this.assistants = assistants;
        this.pages = pages;
        this.installs = installs;
        this.storedInputs = storedInputs;
        this.integrations = integrations;
        this.directory = directory;
        this.teams = teams;
    }

    @GET
    @Endpoint(name = "assistant.list", callers = CAPTAIN)
    public Response list(String team) {
        ArrayNode listed = StrictJson.array();
        Map<String, List<String>> suspended = Database.await(suspensions.of(new TeamId(team)));
        for (Install install : installs.all(new TeamId(team))) {
            Manifest manifest = install.policy().manifest();
            listed.addObject()
                    .put("id", manifest.id())
                    .put("name", manifest.name())
                    .put("version", manifest.version())
                    .put("summary", manifest.summary())
                    .put("actions", install.actions().size())
                    .put("read_only", install.narrowing().readOnly())
                    .put("suspended", suspended.containsKey(manifest.id()))
                    .put(
                            "unset",
                            storedInputs.held(install).size()
                                    < manifest.storedInputs().size())
                    .put("unconnected", !integrations.isConnected(install));
        }
        return pages.show("assistants", StrictJson.object().set("assistants", listed));
    }

    @GET
    @Path("{assistant}")
    @Endpoint(name = "assistant.list", callers = CAPTAIN)
    public Response show(String team, String assistant) {
        Install install = installs.require(new TeamId(team), assistant);
        List<Provider> providers = directory
                .among(install.policy().manifest().integrationIds())
                .await()
                .indefinitely();
        ReviewView review = new Review(install.artifact(), Optional.empty(), providers).view();
        Map<String, Long> held = storedInputs.held(install);
        String locale = teams.get(install.team()).locale();
        ObjectNode data = review.toJson();
        data.putArray("stored_inputs")
                .addAll(review.storedInputs().stream()
                        .map(input -> input.withLabel(install.artifact().translate(input.label(), locale))
                                .withDescription(install.artifact().translate(input.description(), locale))
                                .toJson()
                                .put("generation", held.getOrDefault(input.id(), 0L))
                                .put("lang", locale)
                                .put(
                                        "connection",
                                        install.connection(input.id()).orElse(null))
                                .put(
                                        "connection_name",
                                        install.narrowing()
                                                .bindings()
                                                .name(input.id())
                                                .orElse(null)))
                        .toList());
        data.set("grants", Views.toJson(integrations.describe(install)));
        GroupedReview.addTo(
                data,
                review,
                install.narrowing(),
                () -> new Reach(install.policy(), providers).toJson(Optional.empty(), install.narrowing()));
        data.set("install", assistants.describe(install).toJson());
        return pages.show("assistants", "assistant", data).build();
    }

    @POST
    @Path("{assistant}/stored-inputs/{id}")
    @Endpoint(name = "input.write", callers = CAPTAIN, mutates = true)
    public JsonNode setSecret(String team, String assistant, String id, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        Install install = installs.require(new TeamId(team), assistant);
        // The page said where the value would be sent, and an upgrade may have changed that.
        assistants.requireRevision(install, form.revision());
        adminSession.requireRecentProof();
        StoredInputView stored = explainingStale(
                () -> storedInputs.write(install, id, new Secret(form.text("value")), Optional.of(form.generation())));
        return pages.next("/assistants/" + assistant + (stored.warnings().isEmpty() ? "" : "?short=1"), "secret_set");
    }

    @POST
    @Path("{assistant}/stored-inputs/{id}/remove")
    @Endpoint(name = "input.remove", callers = CAPTAIN, mutates = true)
    public JsonNode removeSecret(String team, String assistant, String id, JsonBody body) {
        Install install = installs.require(new TeamId(team), assistant);
        explainingStale(() -> storedInputs.remove(install, id, Optional.of(new SubmittedForm(body).generation())));
        return pages.next("/assistants/" + assistant, "secret_removed");
    }

    @POST
    @Path("{assistant}/resume")
    @Endpoint(name = "assistant.resume", callers = CAPTAIN, mutates = true)
    public JsonNode resume(String team, String assistant, JsonBody body) {
        Install install = installs.require(new TeamId(team), assistant);
        assistants.requireRevision(install, new SubmittedForm(body).revision());
        adminSession.requireRecentProof();
        suspensions.clear(install.team(), assistant, Optional.empty());
        return pages.next("/assistants/" + assistant, "resumed");
    }

    @POST
    @Path("{assistant}/uninstall")
    @Endpoint(name = "assistant.uninstall", callers = CAPTAIN, mutates = true)
    public JsonNode uninstall(String team, String assistant, JsonBody body) {
        UninstalledView removed =
                assistants.uninstall(new TeamId(team), assistant, Basis.revision(new SubmittedForm(body).revision()));
        return pages.next("/assistants", removed.warnings().isEmpty() ? "uninstalled" : "uninstalled_not_revoked");
    }

    private static StoredInputView explainingStale(Supplier<StoredInputView> change) {
        try {
            return change.get();
        } catch (ProblemException e) {
            throw e.code().equals("stale-generation")
                    ? new ProblemException(
                            409,
                            e.code(),
                            "This secret was set or removed after you opened the page, so nothing was changed. Reload the page, then decide again.")
                    : e;
        }
    }
}
