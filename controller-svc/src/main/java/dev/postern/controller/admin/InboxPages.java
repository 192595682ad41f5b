package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.OperationCounts;
import dev.postern.controller.operation.Inbox;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Endpoint;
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
import java.util.Optional;

/** What waits for the Captain, in the Captain's language. */
@Path("/admin/teams/{team}/inbox")
public final class InboxPages {
    private final Pages pages;
    private final Inbox inbox;
    private final Teams teams;
    private final Installs installs;
    private final OperationCounts counts;
    private final Suspensions suspensions;

    InboxPages(
            Pages pages, Inbox inbox, Teams teams, Installs installs, OperationCounts counts, Suspensions suspensions) {
        this.suspensions = suspensions;
        this.pages = pages;
        this.inbox = inbox;
        this.teams = teams;
        this.installs = installs;
        this.counts = counts;
    }

    @GET
    @Endpoint(name = "request.list", callers = CAPTAIN)
    public Response show(
            String team,
            @QueryParam("request") @DefaultValue("") String linked,
            @QueryParam("operation") @DefaultValue("") String answered) {
        TeamId owner = new TeamId(team);
        // Oldest first, so that a new request never moves the one that is about to be clicked.
        List<RequestView> cards = new ArrayList<>(inbox.list(owner));
        Collections.reverse(cards);
        cards.sort(Comparator.comparing(card -> !card.id().equals(linked)));
        ObjectNode data = StrictJson.object()
                .put("language", teams.get(owner).locale())
                .put("fresh", cards.isEmpty() && installs.all(owner).isEmpty())
                .put("answered", answered.matches("[0-9a-f-]{36}") ? answered : null);
        data.set(
                "suspended",
                StrictJson.strings(Database.await(suspensions.of(owner)).keySet()));
        if (!linked.isEmpty() && cards.stream().noneMatch(card -> card.id().equals(linked))) {
            data.put("done", "gone");
        }
        data.putArray("requests").addAll(cards.stream().map(InboxPages::card).toList());
        return pages.show("inbox", data);
    }

    /** What every open page asks every few seconds. */
    @GET
    @Path("open")
    @Endpoint(name = "request.list", callers = CAPTAIN)
    public JsonNode open(String team) {
        return StrictJson.strings(counts.openRequests(new TeamId(team)));
    }

    @POST
    @Path("{id}/challenge")
    @Endpoint(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge(String team, String id) {
        return inbox.challenge(new TeamId(team), id);
    }

    @POST
    @Path("{id}/answer")
    @Endpoint(name = "request.answer", callers = CAPTAIN, mutates = true)
    public JsonNode answer(String team, String id, @MaxBytes(Inbox.MAX_ANSWER_BYTES) JsonBody body) {
        return settle(team, id, value(inbox.read(new TeamId(team), id).kind(), new SubmittedForm(body)));
    }

    @POST
    @Path("{id}/deny")
    @Endpoint(name = "request.answer", callers = CAPTAIN, mutates = true)
    public JsonNode deny(String team, String id) {
        return settle(team, id, BooleanNode.FALSE);
    }

    private JsonNode settle(String team, String id, JsonNode value) {
        OperationView operation = inbox.answer(new TeamId(team), id, value, Optional.empty());
        String warning = operation.warnings().isPresent() ? "&short=1" : "";
        if (operation.request().isPresent()) {
            return pages.next("/inbox?request=" + operation.request().get().id() + warning, "waiting");
        }
        return pages.next(
                "/inbox?operation=" + operation.operationId() + warning,
                value.equals(BooleanNode.FALSE) ? "denied" : operation.status());
    }

    private static JsonNode value(String kind, SubmittedForm form) {
        return switch (kind) {
            case "confirmation", "approval" -> BooleanNode.TRUE;
            case "auth:passkey" -> form.passkey();
            case "input:choices" -> StrictJson.strings(form.all("value"));

            default -> TextNode.valueOf(form.text("value"));
        };
    }

    /** Each value is shown as JSON, so that no text can pass for another member or for the end of its own. */
    private static ObjectNode card(RequestView request) {
        ObjectNode card = request.withFile(
                        request.file().map(file -> file.withName(Pages.exact(TextNode.valueOf(file.name())))))
                .toJson();
        ArrayNode rows = card.putArray("rows");
        request.input()
                .forEachEntry((name, value) -> rows.addObject()
                        .put("name", Unicode.spellInvisible(name))
                        .put("value", Pages.exact(value)));
        return card.put("control", request.kind().replace(':', '-'));
    }
}
