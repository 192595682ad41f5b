package dev.postern.controller.install;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.review.Terms;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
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
    @Operation(
            name = "assistant.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        ArrayNode listed = StrictJson.array();
        installs.all(teams.existing(team)).forEach(install -> listed.add(assistants.describe(install)));
        return StrictJson.object().set("assistants", listed);
    }

    @PUT
    @Path("assistants/{assistant}")
    @Operation(
            name = "assistant.install",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode install(String team, String assistant, JsonBody body) {
        Members request = body.members(
                "digest", "only", "read_only", "allow_post", "clear_narrowing", "replaces", "expected_revision");
        return changed(installs.install(
                teams.existing(team),
                assistant,
                new Digest(request.text("digest")),
                Narrowing.Change.of(request),
                basis(request)));
    }

    @POST
    @Path("assistants/{assistant}/rollback")
    @Operation(
            name = "assistant.rollback",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode rollBack(String team, String assistant, JsonBody body) {
        return changed(installs.rollBack(
                new TeamId(team), id(assistant), basis(body.members("replaces", "expected_revision"))));
    }

    @POST
    @Path("assistants/{assistant}/plan")
    @Operation(
            name = "artifact.review",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode plan(String team, String assistant, JsonBody body) {
        TeamId owner = teams.existing(team);
        if (body.json().has("rollback")) {
            if (!body.members("rollback").bool("rollback")) {
                throw ProblemException.badRequest("\"rollback\" must be true; to plan an install, leave it out.");
            }
            return installs.planRollBack(owner, assistant).toJson();
        }
        Members request = body.members("digest", "only", "read_only", "allow_post", "clear_narrowing");
        Proposal proposal = installs.plan(owner, new Digest(request.text("digest")), Narrowing.Change.of(request));
        Terms proposed = proposal.plan().proposed();
        Installs.requireNamed(proposed.artifact(), assistant);
        try {
            proposed.narrowing().requireFits(proposed.artifact().policy().contract());
        } catch (InvalidValueException e) {
            throw new ProblemException(422, "narrowing-invalid", "Nothing was installed: " + e.getMessage() + ".");
        }
        return proposal.toJson();
    }

    @POST
    @Path("assistants/{assistant}/resume")
    @Operation(
            name = "assistant.resume",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode resume(String team, String assistant) {
        Install install = installs.require(new TeamId(team), assistant);
        suspensions.clear(install.team(), install.assistant(), Optional.empty());
        return assistants.describe(install);
    }

    @DELETE
    @Path("assistants/{assistant}")
    @Operation(
            name = "assistant.uninstall",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode uninstall(String team, String assistant) {
        assistants.uninstall(new TeamId(team), assistant, Basis.ANY);
        return StrictJson.object().put("assistant", assistant).put("status", "uninstalled");
    }

    private ObjectNode changed(Install install) {
        exchange.about(install.team() + "/" + install.assistant() + "@" + install.digest());
        return assistants.describe(install);
    }

    private static String id(String assistant) {
        if (!Grammar.isId(assistant)) {
            throw Installs.notInstalled();
        }
        return assistant;
    }

    private static Basis basis(Members request) {
        return new Basis(request.optionalText("replaces").map(Digest::new), request.optionalText("expected_revision"));
    }
}
