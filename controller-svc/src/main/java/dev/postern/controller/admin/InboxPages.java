package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.OperationCounts;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.operation.Inbox;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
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

/** What waits for a person, in the Team's language. */
@Path("/admin/teams/{team}/inbox")
public final class InboxPages {
    private static final int UNCERTAIN_SHOWN = 10;

    private final Pages pages;
    private final Inbox inbox;
    private final Teams teams;
    private final Installs installs;
    private final OperationCounts counts;
    private final OperationStore store;
    private final Suspensions suspensions;
    private final AdminSession adminSession;

    InboxPages(
            Pages pages,
            Inbox inbox,
            Teams teams,
            Installs installs,
            OperationCounts counts,
            OperationStore store,
            Suspensions suspensions,
            AdminSession adminSession) {
        this.pages = pages;
        this.inbox = inbox;
        this.teams = teams;
        this.installs = installs;
        this.counts = counts;
        this.store = store;
        this.suspensions = suspensions;
        this.adminSession = adminSession;
    }

    @GET
    @Endpoint(
            name = "request.list",
            callers = {CAPTAIN, Caller.APPROVER})
    public Response show(String team, @QueryParam("request") @DefaultValue("") String linked) {
        TeamId owner = new TeamId(team);
        // Oldest first, so that a new request never moves the one that is about to be clicked.
        List<RequestView> cards = new ArrayList<>(inbox.list(owner));
        Collections.reverse(cards);
        cards.sort(Comparator.comparing(card -> !card.id().equals(linked)));
        ObjectNode data = inLanguageOf(owner);
        if (!linked.isEmpty() && cards.stream().noneMatch(card -> card.id().equals(linked))) {
            data.set("closed", RequestCards.closed(inbox.closed(owner, linked)));
        }
        data.putArray("requests").addAll(cards.stream().map(RequestCards::open).toList());
        ArrayNode suspended = data.putArray("suspended");
        if (adminSession.isCaptain()) {
            Database.await(suspensions.of(owner)).keySet().forEach(suspended::add);
            data.put("fresh", cards.isEmpty() && installs.all(owner).isEmpty());
            data.putArray("uncertain")
                    .addAll(store
                            .page(
                                    Selection.of(owner, Status.UNCERTAIN, Optional.empty()),
                                    Optional.empty(),
                                    UNCERTAIN_SHOWN)
                            .stream()
                            .map(operation -> operation.view().toJson())
                            .toList());
        }
        return pages.show("inbox", data);
    }

    /** What every open page asks every few seconds. */
    @GET
    @Path("open")
    @Endpoint(
            name = "request.list",
            callers = {CAPTAIN, Caller.APPROVER})
    public JsonNode open(String team) {
        ObjectNode open = StrictJson.object();
        counts.openRequests(new TeamId(team)).forEach(open::put);
        return open;
    }

    /** One card: the request if it is open, and otherwise what became of it. */
    @GET
    @Path("{id}")
    @Endpoint(
            name = "request.read",
            callers = {CAPTAIN, Caller.APPROVER})
    public Response card(String team, String id) {
        TeamId owner = new TeamId(team);
        ObjectNode data = inLanguageOf(owner);
        try {
            data.set("request", RequestCards.open(inbox.read(owner, id)));
        } catch (ProblemException e) {
            if (!e.code().equals("request-not-found")) {
                throw e;
            }
            data.set("closed", RequestCards.closed(inbox.closed(owner, id)));
        }
        return pages.show("inbox", "card", data).build();
    }

    @POST
    @Path("{id}/challenge")
    @Endpoint(
            name = "passkey.challenge",
            callers = {CAPTAIN, Caller.APPROVER})
    public JsonNode challenge(String team, String id) {
        return inbox.challenge(new TeamId(team), id);
    }

    @POST
    @Path("{id}/answer")
    @Endpoint(
            name = "request.answer",
            callers = {CAPTAIN, Caller.APPROVER},
            mutates = true)
    public JsonNode answer(String team, String id, @MaxBytes(Inbox.MAX_ANSWER_BYTES) JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        return settle(
                team,
                id,
                form.has("stored")
                        ? BooleanNode.TRUE
                        : value(inbox.read(new TeamId(team), id).kind(), form));
    }

    @POST
    @Path("{id}/deny")
    @Endpoint(
            name = "request.answer",
            callers = {CAPTAIN, Caller.APPROVER},
            mutates = true)
    public JsonNode deny(String team, String id) {
        return settle(team, id, BooleanNode.FALSE);
    }

    /** Names the card that takes the answered one's place: the Action's next question, or the outcome. */
    private JsonNode settle(String team, String id, JsonNode value) {
        OperationView operation = inbox.answer(new TeamId(team), id, value, Optional.empty());
        return StrictJson.object()
                .put("status", operation.status())
                .put("card", operation.request().map(RequestView::id).orElse(id))
                .set("warnings", StrictJson.strings(Views.each(operation.warnings())));
    }

    private ObjectNode inLanguageOf(TeamId team) {
        return StrictJson.object().put("language", teams.get(team).locale());
    }

    private static JsonNode value(String kind, SubmittedForm form) {
        return switch (kind) {
            case "confirmation", "approval" -> BooleanNode.TRUE;
            case "auth:passkey" -> form.passkey();
            case "input:choices" -> StrictJson.strings(form.all("value"));
            default -> TextNode.valueOf(form.text("value"));
        };
    }
}
