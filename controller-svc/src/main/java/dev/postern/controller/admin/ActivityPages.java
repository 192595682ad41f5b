package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ProblemView;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Disposition;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationCounts;
import dev.postern.controller.journal.OperationFilter;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.operation.OperationReader;
import dev.postern.controller.operation.OperationResolver;
import dev.postern.controller.team.Requester;
import dev.postern.review.ReadableText;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** What the Team's agents did, and where an uncertain operation is settled. */
@Path("/admin/teams/{team}/activity")
public final class ActivityPages {
    private static final int PAGE = 25;

    private final Pages pages;
    private final OperationStore store;
    private final OperationCounts counts;
    private final Installs installs;
    private final OperationReader operations;
    private final OperationResolver resolver;
    private final Exchange exchange;

    ActivityPages(
            Pages pages,
            OperationStore store,
            OperationCounts counts,
            Installs installs,
            OperationReader operations,
            OperationResolver resolver,
            Exchange exchange) {
        this.pages = pages;
        this.store = store;
        this.counts = counts;
        this.installs = installs;
        this.operations = operations;
        this.resolver = resolver;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(name = "operation.list", callers = CAPTAIN)
    public Response list(
            String team,
            UriInfo uri,
            @QueryParam("period") @DefaultValue("") String period,
            @QueryParam("after") @DefaultValue("") String after) {
        TeamId owner = new TeamId(team);
        Map<String, String> asked = new HashMap<>();
        uri.getQueryParameters().forEach((name, values) -> asked.put(name, values.get(0)));
        OperationFilter filter = OperationFilter.parse(asked, Instant.now());
        Map<String, String> given = filter.given();
        OperationStore.Page page =
                store.search(new Selection(owner, Optional.empty(), filter), store.byId(owner, after), PAGE);
        Chart chart = Chart.over(period, Instant.now());
        Optional<String> assistant = Optional.ofNullable(given.get("assistant")).filter(Grammar::isId);
        ObjectNode data = StrictJson.object()
                .put("period", chart.period())
                .put("uncertain", counts.uncertain(owner))
                .put("filtered", !given.isEmpty())
                .put("more_filters", !Set.of("status", "assistant").containsAll(given.keySet()))
                .put(
                        "older",
                        page.next()
                                .map(last -> given.entrySet().stream()
                                        .map(each -> "&" + each.getKey() + "=" + Percent.encode(each.getValue()))
                                        .collect(joining("", "?period=" + chart.period(), "&after=" + last)))
                                .orElse(null));
        given.forEach(data.putObject("filter")::put);
        data.set(
                "dispositions",
                StrictJson.strings(Stream.of(Disposition.values())
                        .map(Disposition::wireName)
                        .toList()));
        data.set(
                "assistants",
                StrictJson.strings(
                        Stream.concat(installs.all(owner).stream().map(Install::assistant), assistant.stream())
                                .distinct()
                                .toList()));
        data.set(
                "chart",
                chart.draw(counts.since(owner, assistant, chart.start(), chart.step()).stream()
                        .filter(tally -> Disposition.named(given.getOrDefault("status", ""))
                                        .orElse(tally.disposition())
                                == tally.disposition())
                        .toList()));
        data.putArray("operations")
                .addAll(page.operations().stream().map(Operation::toTimedJson).toList());
        return pages.show("activity", data);
    }

    @GET
    @Path("{id}")
    @Endpoint(name = "operation.read", callers = CAPTAIN)
    public Response show(String team, String id) {
        Operation operation = operations.read(Requester.of(exchange), new TeamId(team), id, Duration.ZERO);
        ObjectNode shown = operation
                .toTimedJson()
                .put("request", operation.requestId().map(UUID::toString).orElse(null));
        operation.result().ifPresent(result -> shown.put("result", ReadableText.json(result)));
        operation.record().input().ifPresent(input -> shown.put("kept", true).set("rows", RequestCards.rows(input)));
        operation
                .sent()
                .forEach(call -> call.request()
                        .ifPresent(request -> shown.withArrayProperty("writes")
                                .add(RequestCards.httpRequest(request).put("outcome", call.outcome()))));
        operation
                .error()
                .flatMap(ProblemView::failure)
                .ifPresent(failure -> shown.put("failure", Pages.exact(failure.toJson())));
        return pages.show("activity", "operation", StrictJson.object().set("operation", shown))
                .build();
    }

    @POST
    @Path("{id}/resolution")
    @Endpoint(name = "operation.resolve", callers = CAPTAIN, mutates = true)
    public JsonNode resolve(String team, String id, JsonBody body) {
        resolver.resolve(Requester.of(exchange), new TeamId(team), id, new SubmittedForm(body).text("outcome"));
        return pages.next("/activity/" + id, "resolved");
    }
}
