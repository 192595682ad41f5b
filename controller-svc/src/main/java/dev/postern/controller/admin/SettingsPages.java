package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.factor.FactorResource;
import dev.postern.controller.passkey.Enrolments;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.controller.team.Team;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** The Team's settings, and the ways in which its Captain proves presence. */
@Path("/admin/teams/{team}/settings")
public final class SettingsPages {
    private final Pages pages;
    private final Templates templates;
    private final Visit visit;
    private final FactorResource factors;
    private final Passkeys passkeys;
    private final Enrolments enrolments;
    private final Teams teams;

    SettingsPages(
            Pages pages,
            Templates templates,
            Visit visit,
            FactorResource factors,
            Passkeys passkeys,
            Enrolments enrolments,
            Teams teams) {
        this.teams = teams;
        this.pages = pages;
        this.templates = templates;
        this.visit = visit;
        this.factors = factors;
        this.passkeys = passkeys;
        this.enrolments = enrolments;
    }

    @GET
    @Operation(name = "settings.read", callers = CAPTAIN)
    public Response show(String team) {
        return page(team, StrictJson.object());
    }

    @POST
    @Operation(name = "settings.update", callers = CAPTAIN, mutates = true)
    public JsonNode update(String team, JsonBody body) {
        Form form = new Form(body);
        boolean confirm = form.has("confirm_mutating");
        Team current = teams.get(new TeamId(team));
        // The update is made only on this revision, so what is compared here is what it replaces.
        current.requireRevision(Optional.of(form.revision()));
        if (current.confirmMutating() && !confirm) {
            visit.requireRecentProof();
        }
        teams.update(
                current.id(), Optional.of(form.text("locale")), Optional.of(confirm), Optional.of(form.revision()));
        return pages.next("/settings", "saved");
    }

    /** A session alone changes no passkey, or a stolen cookie could become one. */
    @POST
    @Path("passkeys/challenge")
    @Operation(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge() {
        return passkeys.challenge(visit.team(), purpose());
    }

    @POST
    @Path("passkeys")
    @Operation(name = "passkey.invite", callers = CAPTAIN, mutates = true)
    public Response invite(String team, JsonBody body) {
        passkeys.require(visit.team(), purpose(), new Form(body).passkey());
        return page(team, StrictJson.object().put("link", enrolments.invite(Optional.of(visit.team()))));
    }

    @POST
    @Path("passkeys/{id}/remove")
    @Operation(name = "passkey.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String id, JsonBody body) {
        passkeys.require(visit.team(), purpose(), new Form(body).passkey());
        passkeys.remove(visit.team(), id, true);
        return pages.next("/settings", "passkey_removed");
    }

    @POST
    @Path("password")
    @Operation(name = "factor.password.enrol", callers = CAPTAIN, mutates = true)
    public JsonNode enrolPassword(String team, JsonBody body) {
        Form form = new Form(body);
        visit.requireRecentProof();
        factors.enrolPassword(team, new JsonBody(proof(form).put("password", form.text("password"))));
        return pages.next("/settings", "saved");
    }

    @POST
    @Path("totp")
    @Operation(name = "factor.totp.enrol", callers = CAPTAIN, mutates = true)
    public Response enrolTotp(String team, JsonBody body) {
        visit.requireRecentProof();
        return page(
                team, StrictJson.object().set("seed", factors.enrolTotp(team, new JsonBody(proof(new Form(body))))));
    }

    private Response page(String team, ObjectNode data) {
        Team current = teams.get(visit.team());
        data.put("locale", current.locale())
                .put("confirm_mutating", current.confirmMutating())
                .put("revision", current.revision());
        factors.list(team).path("factors").forEach(kind -> data.put("has_" + kind.asText(), true));
        data.set("languages", templates.languages());
        data.put("current", visit.session().orElseThrow().passkey().id());
        return pages.show("settings", data.set("passkeys", passkeys.describe(visit.team())));
    }

    private String purpose() {
        return "passkeys " + visit.browser();
    }

    private static ObjectNode proof(Form form) {
        return StrictJson.object().put("current", form.optional("current").orElse(null));
    }
}
