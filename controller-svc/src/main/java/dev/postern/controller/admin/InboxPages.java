package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Tallies;
import dev.postern.controller.operation.RequestResource;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What waits for the Captain, in the Captain's language. */
@Path("/admin/teams/{team}/inbox")
public final class InboxPages {
    private final Pages pages;
    private final RequestResource requests;
    private final Teams teams;
    private final Installs installs;
    private final Tallies tallies;
    private final Suspensions suspensions;

    InboxPages(
            Pages pages,
            RequestResource requests,
            Teams teams,
            Installs installs,
            Tallies tallies,
            Suspensions suspensions) {
        this.suspensions = suspensions;
        this.pages = pages;
        this.requests = requests;
        this.teams = teams;
        this.installs = installs;
        this.tallies = tallies;
    }

    @GET
    @Operation(name = "request.list", callers = CAPTAIN)
    public Response show(
            String team,
            @QueryParam("request") @DefaultValue("") String linked,
            @QueryParam("operation") @DefaultValue("") String answered) {
        TeamId owner = new TeamId(team);
        // Oldest first, so that a new request never moves the one that is about to be clicked.
        List<ObjectNode> cards = new ArrayList<>(requests.list(team)
                .path("requests")
                .valueStream()
                .map(InboxPages::card)
                .toList());
        Collections.reverse(cards);
        cards.sort(Comparator.comparing(card -> !card.path("id").asText().equals(linked)));
        ObjectNode data = StrictJson.object()
                .put("language", teams.get(owner).locale())
                .put("fresh", cards.isEmpty() && installs.all(owner).isEmpty())
                .put("answered", answered.matches("[0-9a-f-]{36}") ? answered : null);
        data.set(
                "suspended",
                StrictJson.strings(Database.await(suspensions.of(owner)).keySet()));
        if (!linked.isEmpty()
                && cards.stream().noneMatch(card -> card.path("id").asText().equals(linked))) {
            data.put("done", "gone");
        }
        return pages.show("inbox", data.set("requests", StrictJson.array().addAll(cards)));
    }

    /** What every open page asks every few seconds. */
    @GET
    @Path("open")
    @Operation(name = "request.list", callers = CAPTAIN)
    public JsonNode open(String team) {
        return StrictJson.strings(tallies.openRequests(new TeamId(team)));
    }

    @POST
    @Path("{id}/challenge")
    @Operation(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge(String team, String id) {
        return requests.challenge(team, id);
    }

    @POST
    @Path("{id}/answer")
    @Operation(name = "request.answer", callers = CAPTAIN, mutates = true)
    public JsonNode answer(String team, String id, @MaxBytes(RequestResource.MAX_BODY_BYTES) JsonBody body) {
        return settle(team, id, value(requests.read(team, id).path("kind").asText(), new Form(body)));
    }

    @POST
    @Path("{id}/deny")
    @Operation(name = "request.answer", callers = CAPTAIN, mutates = true)
    public JsonNode deny(String team, String id) {
        return settle(team, id, BooleanNode.FALSE);
    }

    private JsonNode settle(String team, String id, JsonNode value) {
        JsonNode operation =
                requests.answer(team, id, new JsonBody(StrictJson.object().set("value", value)));
        String warning = operation.has("warnings") ? "&short=1" : "";
        if (operation.has("request")) {
            return pages.next("/inbox?request=" + operation.at("/request/id").asText() + warning, "waiting");
        }
        return pages.next(
                "/inbox?operation=" + operation.path("operation_id").asText() + warning,
                value.equals(BooleanNode.FALSE)
                        ? "denied"
                        : operation.path("status").asText());
    }

    private static JsonNode value(String kind, Form form) {
        return switch (kind) {
            case "confirmation", "approval" -> BooleanNode.TRUE;
            case "auth:passkey" -> form.passkey();
            case "input:choices" -> StrictJson.strings(form.all("value"));

            default -> TextNode.valueOf(form.text("value"));
        };
    }

    /** Each value is shown as JSON, so that no text can pass for another member or for the end of its own. */
    private static ObjectNode card(JsonNode request) {
        ObjectNode card = (ObjectNode) request;
        ArrayNode rows = card.putArray("rows");
        request.path("input")
                .forEachEntry((name, value) -> rows.addObject()
                        .put("name", Unicode.spellInvisible(name))
                        .put("value", Pages.exact(value)));
        if (request.get("file") instanceof ObjectNode file) {
            file.put("name", Pages.exact(file.path("name")));
        }
        return card.put("control", request.path("kind").asText().replace(':', '-'));
    }
}
