package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.VISITOR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.audit.Chain;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.oauth.Consents;
import dev.postern.controller.oauth.OAuthParameters;
import dev.postern.controller.passkey.Enrolments;
import dev.postern.controller.passkey.Passkey;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import java.util.regex.Pattern;

/** All that a browser can reach before it has signed in. */
@Path("/admin")
public final class SignInPages {
    private final PageRenderer templates;
    private final Passkeys passkeys;
    private final Enrolments enrolments;
    private final AdminSessionAuthenticator authenticator;
    private final AdminSession adminSession;
    private final AdminAddress admin;
    private final Exchange exchange;
    private final Audit audit;
    private final Chain chain;
    private final Consents consents;

    SignInPages(
            PageRenderer templates,
            Passkeys passkeys,
            Enrolments enrolments,
            AdminSessionAuthenticator authenticator,
            AdminSession adminSession,
            AdminAddress admin,
            Exchange exchange,
            Audit audit,
            Chain chain,
            Consents consents) {
        this.consents = consents;
        this.chain = chain;
        this.audit = audit;
        this.templates = templates;
        this.passkeys = passkeys;
        this.enrolments = enrolments;
        this.authenticator = authenticator;
        this.adminSession = adminSession;
        this.admin = admin;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response home(@QueryParam("next") @DefaultValue("") String next) {
        return adminSession
                .session()
                .map(session -> session.passkey().team())
                .filter(team -> next.isEmpty() || leadsInto(team, next))
                .map(team -> Pages.redirect(landing(team, next)))
                .orElseGet(() -> show(
                        "sign-in",
                        StrictJson.object()
                                .put("next", next)
                                .put("wanted", teamIn(next).orElse(null))
                                .put(
                                        "present",
                                        adminSession
                                                .session()
                                                .map(session ->
                                                        session.passkey().team().value())
                                                .orElse(null))));
    }

    /** Addresses that people type or keep, although no page is there. */
    @GET
    @Path("{guess:sign-in|sign-out|teams}")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response guess() {
        return Pages.redirect("/admin");
    }

    @GET
    @Path("teams/{name}")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response team(String name) {
        return Pages.redirect(Pages.base(new TeamId(name)) + "/inbox");
    }

    /** Where an MCP client sends its user. The Team's own page asks for a sign-in. */
    @GET
    @Path("authorize")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response authorize(UriInfo uri) {
        OAuthParameters parameters = ConsentPages.parametersOf(uri);
        return Pages.redirect(Pages.base(consents.teamOf(parameters)) + "/authorize?" + parameters.encoded());
    }

    @POST
    @Path("sign-in/challenge")
    @Endpoint(name = "passkey.challenge", callers = VISITOR)
    public JsonNode challenge() {
        return passkeys.challengeToSignIn();
    }

    @POST
    @Path("sign-in")
    @Endpoint(name = "session.open", callers = VISITOR, mutates = true)
    public Response signIn(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        Passkey passkey = passkeys.signIn(form.passkey());
        recordAhead("session.open", passkey);
        return enter(passkey, form.text("next"));
    }

    @POST
    @Path("sign-out")
    @Endpoint(
            name = "session.close",
            callers = {CAPTAIN, Caller.APPROVER, VISITOR},
            mutates = true)
    public Response signOut() {
        return Response.ok(Pages.goTo("/admin"), MediaType.APPLICATION_JSON)
                .cookie(authenticator.dismiss())
                .build();
    }

    @GET
    @Path("enrol")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response enrolment(
            @QueryParam("team") Optional<String> team, @QueryParam("role") @DefaultValue("") String role) {
        return show(
                "enrol",
                StrictJson.object()
                        .put("approver", role.equals(Caller.APPROVER))
                        .put("invited", team.map(id -> new TeamId(id).value()).orElse(null)));
    }

    @POST
    @Path("enrol/challenge")
    @Endpoint(name = "passkey.challenge", callers = VISITOR)
    public JsonNode enrolmentChallenge(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        return enrolments.challenge(
                new Secret(form.text("link")),
                form.text("team"),
                form.all("label").stream().findFirst().map(String::strip));
    }

    /** The link's secret is in its fragment, so the page asks whether it is still good. */
    @POST
    @Path("enrol/check")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public JsonNode checkLink(JsonBody body) {
        enrolments.check(new Secret(new SubmittedForm(body).text("link")));
        return StrictJson.object();
    }

    @POST
    @Path("enrol")
    @Endpoint(name = "passkey.enrol", callers = VISITOR, mutates = true)
    public Response enrol(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        return enter(
                enrolments.enrol(
                        new Secret(form.text("link")),
                        form.text("team"),
                        form.text("label").strip(),
                        form.passkey(),
                        passkey -> recordAhead("passkey.enrol", passkey)),
                "");
    }

    /** A visitor's records may be left out of the chain. From its proof on, the caller is a Captain, whose never are. */
    private void recordAhead(String operation, Passkey passkey) {
        exchange.identified(passkey.caller(Optional.of(passkey.team())));
        exchange.about(passkey.team() + "/" + passkey.id());
        audit.record(exchange.event(operation, Result.ATTEMPT, "proved"));
        chain.flush();
    }

    private Response enter(Passkey passkey, String next) {
        return Response.ok(Pages.goTo(landing(passkey.team(), next)), MediaType.APPLICATION_JSON)
                .cookie(authenticator.admit(passkey))
                .build();
    }

    private Response show(String template, ObjectNode data) {
        return Response.ok(
                        templates.render(
                                template,
                                "en",
                                data.put("origin", admin.origin().toString())),
                        PageRenderer.HTML)
                .build();
    }

    private static String landing(TeamId team, String next) {
        return leadsInto(team, next)
                ? next
                : Pages.base(team) + "/inbox"
                        + (teamIn(next)
                                        .filter(wanted -> !wanted.equals(team.value()))
                                        .isPresent()
                                ? "?done=other_team"
                                : "");
    }

    private static boolean leadsInto(TeamId team, String next) {
        return next.matches(Pages.base(team) + "/[A-Za-z0-9/_:-]{1,300}(\\?[A-Za-z0-9_:=&%.~-]{0,3500})?");
    }

    private static Optional<String> teamIn(String next) {
        return Pattern.compile("^/admin/teams/([a-z0-9_]{1,40})/")
                .matcher(next)
                .results()
                .findFirst()
                .map(found -> found.group(1));
    }
}
