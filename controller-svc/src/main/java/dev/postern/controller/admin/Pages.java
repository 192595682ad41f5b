package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.controller.journal.OperationCounts;
import dev.postern.controller.team.Team;
import dev.postern.controller.team.Teams;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** The answers of a signed-in Captain's routes: a page in the Admin's frame, or the address of the next one. */
@Singleton
final class Pages {
    private final PageRenderer templates;
    private final OperationCounts counts;
    private final AdminSession adminSession;
    private final UriInfo uri;
    private final Teams teams;

    Pages(PageRenderer templates, OperationCounts counts, AdminSession adminSession, UriInfo uri, Teams teams) {
        this.teams = teams;
        this.templates = templates;
        this.counts = counts;
        this.adminSession = adminSession;
        this.uri = uri;
    }

    /** {@code section} is the tab that the page lies under. */
    Response.ResponseBuilder show(String section, String template, ObjectNode data) {
        Team team = teams.get(adminSession.team());
        data.put("team_language", team.locale())
                .put("team", adminSession.team().value())
                .put("base", base(adminSession.team()))
                .put("section", section)
                .put("captain", adminSession.isCaptain())
                .put("team_paused", team.paused())
                .put("short_secret", uri.getQueryParameters().containsKey("short"))
                .put("waiting", counts.openRequests(adminSession.team()).size());
        data.putIfAbsent("done", TextNode.valueOf(uri.getQueryParameters().getFirst("done")));
        return Response.ok(templates.render(template, data.path("language").asText("en"), data), PageRenderer.HTML);
    }

    Response show(String section, ObjectNode data) {
        return show(section, section, data).build();
    }

    /** Sends the page's script on to {@code path} within the Team, where the sentence named {@code done} is shown. */
    JsonNode next(String path, String done) {
        return goTo(base(adminSession.team()) + path + (path.contains("?") ? "&" : "?") + "done=" + done);
    }

    static JsonNode goTo(String address) {
        return StrictJson.object().put("next", address);
    }

    static Response redirect(String address) {
        return Response.status(303).header("Location", address).build();
    }

    static String base(TeamId team) {
        return "/admin/teams/" + team;
    }

    /** A value to the last character, with those that have no glyph spelt out. */
    static String exact(JsonNode value) {
        return Unicode.spellInvisible(value.toPrettyString());
    }
}
