package dev.postern.controller.grant;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.IntegrationListView;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** An Assistant's Integrations. Connecting one takes a browser, and so the Admin. */
@Path("/v1/teams/{team}/assistants/{assistant}/integrations")
public final class IntegrationResource {
    private final Installs installs;
    private final Integrations integrations;
    private final Grants grants;

    IntegrationResource(Installs installs, Integrations integrations, Grants grants) {
        this.installs = installs;
        this.integrations = integrations;
        this.grants = grants;
    }

    @GET
    @Endpoint(
            name = "grant.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team, String assistant) {
        Install install = installs.require(new TeamId(team), assistant);
        return IntegrationListView.of(integrations.describe(install))
                .withUnusedIntegrations(integrations.describeUnused(install))
                .toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "grant.remove",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode disconnect(String team, String assistant, String id, JsonBody body) {
        boolean force = body.members("force").optionalBool("force").orElse(false);
        Grants.Wanted wanted = integrations.declaredOrUnused(installs.require(new TeamId(team), assistant), id);
        boolean revoked = grants.disconnect(wanted, force);
        return grants.describe(wanted).withRevoked(revoked).toJson();
    }
}
