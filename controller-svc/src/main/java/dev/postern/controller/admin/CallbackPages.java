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
import dev.postern.spec.value.Secret;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.Optional;

/** Where a provider sends the browser back. It always redirects, so that no page has the code in its address. */
@Path("/admin/oauth")
public final class CallbackPages {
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
            @QueryParam("code") Optional<String> code) {
        if (adminSession.session().isEmpty()) {
            return refuse("state-invalid");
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
            return refuse(e.code());
        }
    }

    @GET
    @Path("failure")
    @Endpoint(name = "admin.visit", callers = VISITOR)
    public Response failure(@QueryParam("cause") @DefaultValue("") String cause) {
        return Response.ok(
                        templates.render(
                                "not-connected", "en", StrictJson.object().put("cause", cause)),
                        PageRenderer.HTML)
                .build();
    }

    private Response refuse(String code) {
        audit.recordOutcome(exchange.event("grant.redeem", AuditEvent.Result.DENIED, code));
        return Pages.redirect("/admin/oauth/failure?cause=" + URLEncoder.encode(code, UTF_8));
    }
}
