package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.VISITOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.controller.grant.Grants;
import dev.postern.controller.secret.Suspensions;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.Secret;
import jakarta.ws.rs.CookieParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Optional;

/** Where a provider sends the browser back. It always redirects, so that no page has the code in its address. */
@Path("/admin/oauth")
public final class CallbackPages {
    private static final String REASON = "postern_oauth_failure";

    private final Grants grants;
    private final AdminSession adminSession;
    private final PageRenderer templates;
    private final Audit audit;
    private final Exchange exchange;
    private final Suspensions suspensions;

    CallbackPages(
            Grants grants,
            AdminSession adminSession,
            PageRenderer templates,
            Audit audit,
            Exchange exchange,
            Suspensions suspensions) {
        this.suspensions = suspensions;
        this.grants = grants;
        this.adminSession = adminSession;
        this.templates = templates;
        this.audit = audit;
        this.exchange = exchange;
    }

    @GET
    @Path("{adapter}/callback")
    @Endpoint(
            name = "grant.redeem",
            callers = {CAPTAIN, VISITOR},
            mutates = true)
    public Response callback(
            String adapter,
            @QueryParam("state") @DefaultValue("") String state,
            @QueryParam("code") Optional<String> code,
            @QueryParam("error") @DefaultValue("") String error) {
        if (adminSession.session().isEmpty()) {
            return refuse("state-invalid", "");
        }
        exchange.about(adminSession.team().value());
        try {
            Grants.Owner owner = grants.finish(
                    adminSession.team(), adminSession.browser(), adapter, new Secret(state), code.map(Secret::new));
            if (owner.kind().equals("assistant")) {
                suspensions.clear(owner.team(), owner.id(), Optional.of(Provider.keyOf(adapter)));
            }
            return Pages.redirect(Pages.base(adminSession.team()) + GrantPages.pageOf(owner) + "?done=connected");
        } catch (ProblemException e) {
            boolean named = e.code().equals("consent-denied") && error.matches("[a-z]{2,16}(_[a-z]{2,16}){1,4}");
            return refuse(e.code(), named ? "The provider answered " + error + "." : e.detail());
        }
    }

    @GET
    @Path("failure")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response failure(
            @QueryParam("cause") @DefaultValue("") String cause, @CookieParam(REASON) @DefaultValue("") String reason) {
        return Response.ok(
                        templates.render(
                                "not-connected",
                                "en",
                                StrictJson.object()
                                        .put("cause", cause)
                                        .put(
                                                "reason",
                                                reason.matches("([0-9a-f]{2})*")
                                                        ? new String(
                                                                HexFormat.of().parseHex(reason), UTF_8)
                                                        : "")),
                        PageRenderer.HTML)
                .header("Set-Cookie", cookie("", 0))
                .build();
    }

    /** The reason travels in a cookie, because anyone can write a link whose address would put words on the page. */
    private Response refuse(String code, String reason) {
        audit.recordOutcome(exchange.event(
                "grant.redeem", AuditEvent.Result.DENIED, (code + ": " + reason).replaceFirst(": $", "")));
        return Response.fromResponse(Pages.redirect("/admin/oauth/failure?cause=" + URLEncoder.encode(code, UTF_8)))
                .header("Set-Cookie", cookie(Unicode.excerpt(reason, 400), 60))
                .build();
    }

    private static String cookie(String reason, int seconds) {
        return REASON + "=" + HexFormat.of().formatHex(reason.getBytes(UTF_8)) + "; Path=/admin/oauth/failure; Max-Age="
                + seconds + "; HttpOnly; SameSite=Lax";
    }
}
