package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.oauth.Consents;
import dev.postern.controller.oauth.OAuthParameters;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Objects;

/** Where a Captain lets an MCP client act as one of the Team's agents. */
@Path("/admin/teams/{team}/authorize")
public final class ConsentPages {
    private final Pages pages;
    private final Consents consents;
    private final Tokens tokens;
    private final AdminSession adminSession;
    private final Exchange exchange;

    ConsentPages(Pages pages, Consents consents, Tokens tokens, AdminSession adminSession, Exchange exchange) {
        this.pages = pages;
        this.consents = consents;
        this.tokens = tokens;
        this.adminSession = adminSession;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(name = "oauth.consent", callers = CAPTAIN)
    public Response show(UriInfo uri) {
        Consents.Asked asked = consents.check(adminSession.team(), parametersOf(uri));
        ObjectNode data = StrictJson.object()
                .put("client", asked.client().name())
                .put("publisher", asked.client().publisher().orElse(null))
                .put("redirect", asked.redirectUri())
                .put("local", !asked.redirectUri().startsWith("https:"))
                .put("request", asked.parameters().encoded());
        data.putArray("agents")
                .addAll(tokens.list(asked.team()).stream()
                        .filter(token -> token.role().equals(BRAIN))
                        .map(token -> token.view().toJson())
                        .toList());
        return pages.show("agents", "consent", data).build();
    }

    @POST
    @Endpoint(name = "oauth.consent", callers = CAPTAIN, mutates = true)
    public JsonNode answer(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        Consents.Asked asked = consents.check(adminSession.team(), new OAuthParameters(form.text("request")));
        if (!form.has("allow")) {
            exchange.concluded("denied");
            return Pages.goTo(consents.deny(asked));
        }
        adminSession.requireRecentProof();
        // A new agent's own token is shown to nobody, so only OAuth leads to it.
        String agent = form.optional("agent")
                .orElseGet(() ->
                        tokens.issue(asked.team(), BRAIN, form.optional("name")).id());
        String next = consents.allow(asked, agent);
        exchange.concluded("allowed a client to act as " + agent);
        return Pages.goTo(next);
    }

    static OAuthParameters parametersOf(UriInfo uri) {
        return new OAuthParameters(Objects.toString(uri.getRequestUri().getRawQuery(), ""));
    }
}
