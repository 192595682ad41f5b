package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ConnectionVerdictView;
import dev.postern.api.ConnectionView;
import dev.postern.controller.assistant.Connections;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Percent;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;

/** A connection's page, and the forms that change it. */
@Path("/admin/teams/{team}/connections")
public final class ConnectionPages {
    private final Pages pages;
    private final Connections connections;
    private final AdminSession adminSession;

    ConnectionPages(Pages pages, Connections connections, AdminSession adminSession) {
        this.pages = pages;
        this.connections = connections;
        this.adminSession = adminSession;
    }

    @GET
    @Path("{id}")
    @Endpoint(name = "connection.list", callers = CAPTAIN)
    public Response show(String id) {
        ConnectionView connection = connections.require(adminSession.team(), id);
        ObjectNode data = StrictJson.object().set("connection", connection.toJson());
        return pages.show(
                        "credentials",
                        "connection",
                        data.set(
                                "profile",
                                ConnectionKind.named(connection.kind()).written()))
                .build();
    }

    @POST
    @Endpoint(name = "connection.create", callers = CAPTAIN, mutates = true)
    public JsonNode create(JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        ConnectionView created = connections.create(
                adminSession.team(),
                form.text("name").strip(),
                ConnectionKind.named(form.text("profile")),
                List.of(form.text("hosts").strip().split("[\\s,]+", 0)),
                form.values());
        return pages.next("/connections/" + created.id(), "connection_created");
    }

    @POST
    @Path("{id}/verify")
    @Endpoint(name = "connection.verify", callers = CAPTAIN)
    public JsonNode verify(String id, JsonBody body) {
        Optional<String> path = new SubmittedForm(body).optional("path").map(String::strip);
        // A path makes it send the credential to a route that no review has shown.
        path.ifPresent(given -> adminSession.requireRecentProof());
        ConnectionVerdictView verdict = connections.verify(adminSession.team(), id, path);
        if (verdict.verdict().equals("unchecked")) {
            throw ProblemException.badRequest(verdict.detail());
        }
        return pages.next("/connections/" + Percent.encode(id), "set_" + verdict.verdict());
    }

    @POST
    @Path("{id}/rotate")
    @Endpoint(name = "connection.rotate", callers = CAPTAIN, mutates = true)
    public JsonNode rotate(String id, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        adminSession.requireRecentProof();
        return pages.next(
                "/connections/"
                        + connections
                                .rotate(adminSession.team(), id, form.values(), form.generation())
                                .id(),
                "set_rotated");
    }

    @POST
    @Path("{id}/remove")
    @Endpoint(name = "connection.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String id, JsonBody body) {
        connections.remove(adminSession.team(), id, new SubmittedForm(body).generation());
        return pages.next("/credentials", "set_removed");
    }
}
