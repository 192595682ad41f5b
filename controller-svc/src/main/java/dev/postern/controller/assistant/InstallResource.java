package dev.postern.controller.assistant;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.InstallListView;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.Members;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** A Team's Assistants. An install names a digest, so what the Captain approves is exactly what was reviewed. */
@Path("/v1/teams/{team}")
public final class InstallResource {
    private final Teams teams;
    private final Installs installs;
    private final Exchange exchange;
    private final Assistants assistants;
    private final Suspensions suspensions;

    InstallResource(Teams teams, Installs installs, Exchange exchange, Assistants assistants, Suspensions suspensions) {
        this.suspensions = suspensions;
        this.assistants = assistants;
        this.teams = teams;
        this.installs = installs;
        this.exchange = exchange;
    }

    @GET
    @Path("assistants")
    @Endpoint(
            name = "assistant.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new InstallListView(installs.all(teams.existing(team)).stream()
                        .map(assistants::describe)
                        .toList())
                .toJson();
    }

    @PUT
    @Path("assistants/{assistant}")
    @Endpoint(
            name = "assistant.install",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode install(String team, String assistant, JsonBody body) {
        Members request = body.members(
                "digest",
                "only",
                "read_only",
                "allow_post",
                "pins",
                "featured",
                "bindings",
                "clear_narrowing",
                "replaces",
                "expected_revision");
        return changed(installs.install(
                teams.existing(team),
                assistant,
                new Digest(request.text("digest")),
                Narrowing.Change.of(request),
                basis(request)));
    }

    @POST
    @Path("assistants/{assistant}/rollback")
    @Endpoint(
            name = "assistant.rollback",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rollBack(String team, String assistant, JsonBody body) {
        return changed(
                installs.rollBack(new TeamId(team), assistant, basis(body.members("replaces", "expected_revision"))));
    }

    @POST
    @Path("assistants/{assistant}/plan")
    @Endpoint(
            name = "artifact.review",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode plan(String team, String assistant, JsonBody body) {
        TeamId owner = teams.existing(team);
        if (body.json().has("rollback")) {
            if (!body.members("rollback").bool("rollback")) {
                throw ProblemException.badRequest("\"rollback\" must be true; to plan an install, leave it out.");
            }
            return installs.planRollBack(owner, assistant).view().toJson();
        }
        Members request = body.members(
                "digest", "only", "read_only", "allow_post", "pins", "featured", "bindings", "clear_narrowing");
        return installs.plan(owner, assistant, new Digest(request.text("digest")), Narrowing.Change.of(request))
                .view()
                .toJson();
    }

    @POST
    @Path("assistants/{assistant}/resume")
    @Endpoint(
            name = "assistant.resume",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode resume(String team, String assistant) {
        Install install = installs.require(new TeamId(team), assistant);
        suspensions.clear(install.team(), install.assistant(), Optional.empty());
        return assistants.describe(install).toJson();
    }

    @DELETE
    @Path("assistants/{assistant}")
    @Endpoint(
            name = "assistant.uninstall",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode uninstall(String team, String assistant) {
        return assistants.uninstall(new TeamId(team), assistant, Basis.ANY).toJson();
    }

    private ObjectNode changed(Install install) {
        exchange.about(install.team() + "/" + install.assistant() + "@" + install.digest());
        return assistants.describe(install).toJson();
    }

    private static Basis basis(Members request) {
        return new Basis(request.optionalText("replaces").map(Digest::new), request.optionalText("expected_revision"));
    }
}
