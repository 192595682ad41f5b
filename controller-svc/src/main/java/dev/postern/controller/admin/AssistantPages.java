package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Assistants;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.review.Reach;
import dev.postern.spec.review.Review;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The installed Assistants, with their Stored Inputs and Integrations. */
@Path("/admin/teams/{team}/assistants")
public final class AssistantPages {
    private final Pages pages;
    private final Installs installs;
    private final StoredInputs storedInputs;
    private final Integrations integrations;
    private final Teams teams;
    private final Assistants assistants;
    private final Suspensions suspensions;
    private final Visit visit;

    AssistantPages(
            Pages pages,
            Installs installs,
            StoredInputs storedInputs,
            Integrations integrations,
            Teams teams,
            Assistants assistants,
            Suspensions suspensions,
            Visit visit) {
        this.visit = visit;
        this.suspensions = suspensions;
        this.assistants = assistants;
        this.pages = pages;
        this.installs = installs;
        this.storedInputs = storedInputs;
        this.integrations = integrations;
        this.teams = teams;
    }

    @GET
    @Operation(name = "assistant.list", callers = CAPTAIN)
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
    @Operation(name = "assistant.list", callers = CAPTAIN)
    public Response show(String team, String assistant) {
        Install install = installs.require(new TeamId(team), assistant);
        List<Provider> providers = integrations.providers(install.policy().manifest());
        ObjectNode data = new Review(install.artifact(), Optional.empty(), providers).toJson();
        Map<String, Long> held = storedInputs.held(install);
        String locale = teams.get(install.team()).locale();
        for (JsonNode element : data.path("stored_inputs")) {
            ObjectNode input = (ObjectNode) element;
            input.put("generation", held.getOrDefault(input.path("id").asText(), 0L))
                    .put("lang", locale)
                    .put(
                            "label",
                            install.artifact().translate(input.path("label").asText(), locale))
                    .put(
                            "description",
                            install.artifact()
                                    .translate(input.path("description").asText(), locale));
        }
        data.set("grants", integrations.describe(install));
        data.set("reach", new Reach(install.policy(), providers).toJson(Optional.empty(), install.narrowing()));
        data.set("install", assistants.describe(install));
        return pages.show("assistants", "assistant", data).build();
    }

    @POST
    @Path("{assistant}/stored-inputs/{id}")
    @Operation(name = "input.write", callers = CAPTAIN, mutates = true)
    public JsonNode setSecret(String team, String assistant, String id, JsonBody body) {
        Form form = new Form(body);
        Install install = installs.require(new TeamId(team), assistant);
        // The page said where the value would be sent, and an upgrade may have changed that.
        assistants.requireRevision(install, form.revision());
        visit.requireRecentProof();
        List<String> warnings = new ArrayList<>();
        explainingStale(() -> warnings.addAll(storedInputs
                .write(install, id, new Secret(form.text("value")), Optional.of(form.generation()))
                .warnings()));
        return pages.next("/assistants/" + assistant + (warnings.isEmpty() ? "" : "?short=1"), "secret_set");
    }

    @POST
    @Path("{assistant}/stored-inputs/{id}/remove")
    @Operation(name = "input.remove", callers = CAPTAIN, mutates = true)
    public JsonNode removeSecret(String team, String assistant, String id, JsonBody body) {
        Install install = installs.require(new TeamId(team), assistant);
        explainingStale(() -> storedInputs.remove(install, id, Optional.of(new Form(body).generation())));
        return pages.next("/assistants/" + assistant, "secret_removed");
    }

    @POST
    @Path("{assistant}/resume")
    @Operation(name = "assistant.resume", callers = CAPTAIN, mutates = true)
    public JsonNode resume(String team, String assistant, JsonBody body) {
        Install install = installs.require(new TeamId(team), assistant);
        assistants.requireRevision(install, new Form(body).revision());
        visit.requireRecentProof();
        suspensions.clear(install.team(), assistant, Optional.empty());
        return pages.next("/assistants/" + assistant, "resumed");
    }

    @POST
    @Path("{assistant}/uninstall")
    @Operation(name = "assistant.uninstall", callers = CAPTAIN, mutates = true)
    public JsonNode uninstall(String team, String assistant, JsonBody body) {
        assistants.uninstall(new TeamId(team), assistant, Basis.revision(new Form(body).revision()));
        return pages.next("/assistants", "uninstalled");
    }

    private static void explainingStale(Runnable change) {
        try {
            change.run();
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
