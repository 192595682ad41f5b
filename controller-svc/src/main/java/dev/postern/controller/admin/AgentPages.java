package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ClientConfiguration;
import dev.postern.api.IssuedTokenView;
import dev.postern.api.PauseView;
import dev.postern.api.View;
import dev.postern.controller.ControllerConfig;
import dev.postern.controller.team.IssuedToken;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Optional;

/** The Team's tokens, and how an agent connects. A token's value is in the one answer that makes it. */
@Path("/admin/teams/{team}/agents")
public final class AgentPages {
    private final Pages pages;
    private final Tokens tokens;
    private final ControllerConfig config;
    private final AdminSession adminSession;
    private final Exchange exchange;

    AgentPages(Pages pages, Tokens tokens, ControllerConfig config, AdminSession adminSession, Exchange exchange) {
        this.exchange = exchange;
        this.adminSession = adminSession;
        this.pages = pages;
        this.tokens = tokens;
        this.config = config;
    }

    @GET
    @Endpoint(name = "token.list", callers = CAPTAIN)
    public Response show(String team) {
        return page(team, Optional.empty());
    }

    @POST
    @Path("tokens")
    @Endpoint(name = "token.create", callers = CAPTAIN, mutates = true)
    public Response create(String team, JsonBody body) {
        adminSession.requireRecentProof();
        SubmittedForm form = new SubmittedForm(body);
        IssuedToken token = tokens.issue(adminSession.team(), form.text("role"), form.optional("name"));
        exchange.about(team + "/" + token.id());
        return page(team, Optional.of(token.view()));
    }

    @POST
    @Path("tokens/{id}/rotate")
    @Endpoint(name = "token.rotate", callers = CAPTAIN, mutates = true)
    public Response rotate(String team, String id, JsonBody body) {
        adminSession.requireRecentProof();
        IssuedToken token = tokens.rotate(adminSession.team(), id, Optional.of(new SubmittedForm(body).revision()));
        return page(team, Optional.of(token.view()));
    }

    @POST
    @Path("tokens/{id}/revoke")
    @Endpoint(name = "token.revoke", callers = CAPTAIN, mutates = true)
    public JsonNode revoke(String team, String id) {
        tokens.revoke(new TeamId(team), id);
        return pages.next("/agents", "revoked");
    }

    @POST
    @Path("pause")
    @Endpoint(name = "agent.pause", callers = CAPTAIN, mutates = true)
    public JsonNode pause(JsonBody body) {
        return setPaused(body, true);
    }

    @POST
    @Path("resume")
    @Endpoint(name = "agent.resume", callers = CAPTAIN, mutates = true)
    public JsonNode resume(JsonBody body) {
        adminSession.requireRecentProof();
        return setPaused(body, false);
    }

    private JsonNode setPaused(JsonBody body, boolean paused) {
        PauseView pause = tokens.setPaused(adminSession.team(), new SubmittedForm(body).optional("agent"), paused);
        exchange.concluded((paused ? "paused " : "resumed ") + pause.agent().orElse("the Team"));
        return pages.next("/agents", paused ? "paused" : "agent_resumed");
    }

    private Response page(String team, Optional<IssuedTokenView> issued) {
        Optional<String> brain =
                issued.filter(token -> token.role().equals(BRAIN)).map(IssuedTokenView::token);
        URI url = config.publicUrl().resolve("/v1/teams/" + team + "/mcp");
        ObjectNode data =
                StrictJson.object().put("for_brain", brain.isPresent()).put("url", url.toString());
        for (ClientConfiguration client : ClientConfiguration.values()) {
            data.withArrayProperty("clients")
                    .addObject()
                    .put("id", client == ClientConfiguration.CLAUDE_CODE ? "configuration" : client.id())
                    .put("title", client.title)
                    .put("file", client.file)
                    .put(
                            "text",
                            client.toText(
                                    url, Optional.of(new Secret(brain.orElse("BRAIN_TOKEN"))), "/path/to/postern"));
        }
        data.putArray("tokens")
                .addAll(tokens.list(adminSession.team()).stream()
                        .map(token -> token.view().toJson().put("revision", token.revision()))
                        .toList());
        return pages.show("agents", data.set("issued", issued.map(View::toJson).orElseGet(StrictJson::object)));
    }
}
