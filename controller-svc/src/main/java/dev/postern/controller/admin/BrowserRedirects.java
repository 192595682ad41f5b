package dev.postern.controller.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.AdminAddress;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.net.URI;
import java.net.URLEncoder;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Gives a browser a page where a program would get JSON. */
final class BrowserRedirects {
    private final PageRenderer templates;
    private final AdminAddress admin;

    BrowserRedirects(PageRenderer templates, AdminAddress admin) {
        this.templates = templates;
        this.admin = admin;
    }

    /** A request's {@code url} serves both: a program reads it with a token, and a person is led to the Inbox. */
    void onRouter(@Observes Router router) {
        router.get("/").handler(request -> leadIfBrowser(request, admin.of("")));
        router.getWithRegex("/v1/teams/(?<team>[a-z0-9_]{1,40})/requests/(?<id>[0-9a-f-]{36})")
                .handler(request -> leadIfBrowser(
                        request,
                        admin.of(new TeamId(request.pathParam("team")), "/inbox?request=" + request.pathParam("id"))));
    }

    /** A form's problem is left as it is, for the page's script to show beside what was typed. */
    @ServerResponseFilter
    void onProblem(ContainerRequestContext request, ContainerResponseContext response) {
        if (!AdminSessionAuthenticator.isAdmin(request.getUriInfo().getPath())
                || !request.getMethod().equals("GET")
                || response.getStatus() < 400
                || !(response.getEntity() instanceof byte[] body)) {
            return;
        }
        JsonNode problem = StrictJson.parse(body);
        if (problem.path("code").asText().equals(AdminSessionAuthenticator.SIGN_IN_REQUIRED)) {
            URI asked = request.getUriInfo().getRequestUri();
            String next = asked.getRawPath() + (asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery());
            response.setStatus(303);
            response.getHeaders().putSingle("Location", admin.of("?next=" + URLEncoder.encode(next, UTF_8)));
        }
        response.getHeaders().putSingle("Content-Type", PageRenderer.HTML);
        response.setEntity(templates
                .render("problem", "en", StrictJson.object().set("problem", problem))
                .getBytes(UTF_8));
    }

    private static void leadIfBrowser(RoutingContext request, String location) {
        if (request.request().getHeader("Authorization") == null
                && String.valueOf(request.request().getHeader("Accept")).contains("text/html")) {
            request.response()
                    .setStatusCode(303)
                    .putHeader("Location", location)
                    .end();
        } else {
            request.next();
        }
    }
}
