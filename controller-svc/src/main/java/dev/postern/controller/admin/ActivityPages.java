package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Entries;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.Tallies;
import dev.postern.controller.operation.OperationResource;
import dev.postern.controller.operation.Operations;
import dev.postern.controller.team.Requester;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** What the Team's agents did, and where an uncertain operation is settled. */
@Path("/admin/teams/{team}/activity")
public final class ActivityPages {
    private static final int PAGE = 25;

    private final Pages pages;
    private final Entries entries;
    private final Tallies tallies;
    private final Installs installs;
    private final Operations operations;
    private final OperationResource resolver;
    private final Exchange exchange;

    ActivityPages(
            Pages pages,
            Entries entries,
            Tallies tallies,
            Installs installs,
            Operations operations,
            OperationResource resolver,
            Exchange exchange) {
        this.pages = pages;
        this.entries = entries;
        this.tallies = tallies;
        this.installs = installs;
        this.operations = operations;
        this.resolver = resolver;
        this.exchange = exchange;
    }

    @GET
    @Operation(name = "operation.list", callers = CAPTAIN)
    public Response list(
            String team,
            @QueryParam("status") @DefaultValue("") String status,
            @QueryParam("assistant") @DefaultValue("") String assistant,
            @QueryParam("period") @DefaultValue("") String period,
            @QueryParam("after") @DefaultValue("") String after) {
        TeamId owner = new TeamId(team);
        Selection selection = new Selection(
                owner,
                Status.named(status),
                Optional.empty(),
                Optional.of(assistant).filter(Grammar::isId));
        List<Entry> page = entries.page(selection, entries.byId(owner, after), PAGE + 1);
        Chart chart = Chart.over(period, Instant.now());
        ObjectNode data = StrictJson.object()
                .put("status", selection.status().map(Status::wireName).orElse(""))
                .put("chosen", selection.assistant().orElse(""))
                .put("period", chart.period())
                .put("uncertain", tallies.uncertain(owner))
                .put("after", page.size() > PAGE ? page.get(PAGE - 1).id().toString() : null);
        data.set(
                "assistants",
                StrictJson.strings(Stream.concat(
                                installs.all(owner).stream().map(Install::assistant), selection.assistant().stream())
                        .distinct()
                        .toList()));
        data.set(
                "chart",
                chart.draw(tallies.since(owner, selection.assistant(), chart.start(), chart.step()).stream()
                        .filter(tally -> selection.status().orElse(tally.status()) == tally.status())
                        .toList()));
        data.putArray("operations")
                .addAll(page.stream().limit(PAGE).map(Entry::toTimedJson).toList());
        return pages.show("activity", data);
    }

    @GET
    @Path("{id}")
    @Operation(name = "operation.read", callers = CAPTAIN)
    public Response show(String team, String id) {
        Entry entry = operations.read(Requester.of(exchange), new TeamId(team), id, Duration.ZERO);
        ObjectNode operation = entry.toTimedJson()
                .put("request", entry.requestId().map(UUID::toString).orElse(null));
        entry.result().ifPresent(result -> operation.put("result", Pages.exact(result)));
        entry.error()
                .flatMap(error -> error.optional("failure"))
                .ifPresent(failure -> operation.put("failure", Pages.exact(failure)));
        return pages.show("activity", "operation", StrictJson.object().set("operation", operation))
                .build();
    }

    @POST
    @Path("{id}/resolution")
    @Operation(name = "operation.resolve", callers = CAPTAIN, mutates = true)
    public JsonNode resolve(String team, String id, JsonBody body) {
        resolver.resolve(team, id, new JsonBody(StrictJson.object().put("outcome", new Form(body).text("outcome"))));
        return pages.next("/activity/" + id, "resolved");
    }
}
