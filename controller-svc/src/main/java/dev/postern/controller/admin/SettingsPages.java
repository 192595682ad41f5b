package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.SettingsUpdateRequestView;
import dev.postern.api.TotpSeedView;
import dev.postern.api.Views;
import dev.postern.controller.factor.Factors;
import dev.postern.controller.notification.Webhooks;
import dev.postern.controller.passkey.Enrolments;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.controller.team.Team;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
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
    private final PageRenderer templates;
    private final AdminSession adminSession;
    private final Factors factors;
    private final Passkeys passkeys;
    private final Enrolments enrolments;
    private final Teams teams;
    private final Webhooks webhooks;

    SettingsPages(
            Pages pages,
            PageRenderer templates,
            AdminSession adminSession,
            Factors factors,
            Passkeys passkeys,
            Enrolments enrolments,
            Teams teams,
            Webhooks webhooks) {
        this.webhooks = webhooks;
        this.teams = teams;
        this.pages = pages;
        this.templates = templates;
        this.adminSession = adminSession;
        this.factors = factors;
        this.passkeys = passkeys;
        this.enrolments = enrolments;
    }

    @GET
    @Endpoint(name = "settings.read", callers = CAPTAIN)
    public Response show() {
        return page(StrictJson.object());
    }

    @POST
    @Endpoint(name = "settings.update", callers = CAPTAIN, mutates = true)
    public JsonNode update(String team, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        boolean confirm = form.has("confirm_mutating");
        Team current = teams.get(new TeamId(team));
        // The update is made only on this revision, so what is compared here is what it replaces.
        current.requireRevision(Optional.of(form.revision()));
        Optional<Boolean> keepInputs = form.optional("keep_inputs").map("true"::equals);
        if ((current.confirmMutating() && !confirm) || (current.keepInputs() && !keepInputs.orElse(true))) {
            adminSession.requireRecentProof();
        }
        teams.update(
                current.id(),
                new SettingsUpdateRequestView(
                        Optional.of(form.text("locale")),
                        Optional.of(confirm),
                        form.all("request_lifetime").stream().findFirst(),
                        keepInputs),
                Optional.of(form.revision()));
        return pages.next("/settings", "saved");
    }

    /** A session alone changes no passkey, or a stolen cookie could become one. */
    @POST
    @Path("passkeys/challenge")
    @Endpoint(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge() {
        return passkeys.challenge(adminSession.team(), purpose());
    }

    @POST
    @Path("passkeys")
    @Endpoint(name = "passkey.invite", callers = CAPTAIN, mutates = true)
    public Response invite(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        passkeys.require(adminSession.team(), purpose(), form.passkey());
        return page(StrictJson.object()
                .put(
                        "link",
                        enrolments
                                .invite(
                                        Optional.of(adminSession.team()),
                                        form.optional("role").orElse(CAPTAIN))
                                .enrolmentUrl()));
    }

    @POST
    @Path("passkeys/{id}/remove")
    @Endpoint(name = "passkey.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String id, JsonBody body) {
        passkeys.require(adminSession.team(), purpose(), new SubmittedForm(body).passkey());
        passkeys.remove(adminSession.team(), id, true);
        return pages.next("/settings", "passkey_removed");
    }

    @POST
    @Path("password")
    @Endpoint(name = "factor.password.enrol", callers = CAPTAIN, mutates = true)
    public JsonNode enrolPassword(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        if (!form.all("repeated").stream().allMatch(form.text("password")::equals)) {
            throw ProblemException.badRequest("The two new passwords differ, so nothing was changed.");
        }
        factors.enrolPassword(adminSession.team(), new Secret(form.text("password")), current(form), false);
        return pages.next("/settings", "saved");
    }

    @POST
    @Path("totp")
    @Endpoint(name = "factor.totp.enrol", callers = CAPTAIN, mutates = true)
    public Response proposeTotp() {
        adminSession.requireRecentProof();
        TotpSeedView seed = factors.proposeTotp(adminSession.team());
        return page(StrictJson.object().set("seed", seed.toJson().set("picture", QrPicture.of(seed.uri()))));
    }

    @POST
    @Path("totp/confirm")
    @Endpoint(name = "factor.totp.enrol", callers = CAPTAIN, mutates = true)
    public JsonNode confirmTotp(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        factors.confirmTotp(
                adminSession.team(), new Secret(form.text("key")), new Secret(form.text("code")), current(form));
        return pages.next("/settings", "saved");
    }

    /** Approvals are recorded under a passkey's name, so a session alone cannot change one. */
    @POST
    @Path("passkeys/{id}/rename")
    @Endpoint(name = "passkey.rename", callers = CAPTAIN, mutates = true)
    public JsonNode rename(String id, JsonBody body) {
        adminSession.requireRecentProof();
        passkeys.rename(
                adminSession.team(), id, new SubmittedForm(body).text("label").strip());
        return pages.next("/settings", "saved");
    }

    @POST
    @Path("webhooks")
    @Endpoint(name = "webhook.add", callers = CAPTAIN, mutates = true)
    public Response addWebhook(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        return page(StrictJson.object()
                .set(
                        "added",
                        webhooks.add(adminSession.team(), new Secret(form.text("url")), form.optional("format"))
                                .toJson()));
    }

    @POST
    @Path("webhooks/{id}/test")
    @Endpoint(name = "webhook.test", callers = CAPTAIN, mutates = true)
    public JsonNode testWebhook(String id) {
        return pages.next(
                "/settings",
                webhooks.test(adminSession.team(), id).delivered().orElse(false) ? "delivered" : "undelivered");
    }

    @POST
    @Path("webhooks/{id}/remove")
    @Endpoint(name = "webhook.remove", callers = CAPTAIN, mutates = true)
    public JsonNode removeWebhook(String id) {
        adminSession.requireRecentProof();
        webhooks.remove(adminSession.team(), id);
        return pages.next("/settings", "saved");
    }

    private Response page(ObjectNode data) {
        Team current = teams.get(adminSession.team());
        data.put("revision", current.revision()).setAll(current.view().toJson());
        data.setAll(webhooks.list(current.id()).toJson());
        factors.enrolled(adminSession.team()).forEach(kind -> data.put("has_" + kind, true));
        data.set("languages", templates.languages());
        data.put("current", adminSession.session().orElseThrow().passkey().id());
        return pages.show("settings", data.set("passkeys", Views.toJson(passkeys.describe(adminSession.team()))));
    }

    private String purpose() {
        return "passkeys " + adminSession.browser();
    }

    private static Optional<Secret> current(SubmittedForm form) {
        return form.optional("current").map(Secret::new);
    }
}
