package dev.postern.e2e.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.chain.ChainVerifier;
import dev.postern.chain.Link;
import dev.postern.e2e.chaos.History.Arrival;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Says which promises a history breaks. It knows nothing of how the history was made. */
final class Checker {
    /** A change that got no answer may still land, until every timeout on its way has passed. */
    private static final long LINGERING = Duration.ofSeconds(30).toNanos();

    /** In the forms in which the provider echoes it: plain, base64 and hexadecimal. */
    private static final Pattern CANARY = Pattern.compile(History.CANARY + "|Y2FuYXJ5|63616e617279");

    private final History history;
    private final Map<String, List<Change>> changes;
    private final Map<String, List<Arrival>> arrivals;
    private final List<String> violations = new ArrayList<>();

    private Checker(History history) {
        this.history = history;
        this.changes = history.changes().stream().collect(groupingBy(Change::team));
        this.arrivals = history.arrivals().stream().collect(groupingBy(Arrival::call));
    }

    static List<String> violations(History history) {
        Checker checker = new Checker(history);
        history.calls().forEach(checker::checkWrites);
        history.calls().forEach(checker::checkSecret);
        history.generations().forEach(checker::checkGenerations);
        checker.checkAudit();
        history.texts()
                .forEach((place, text) -> checker.require(!CANARY.matcher(text).find(), "canary", place));
        history.leftovers().forEach(process -> checker.require(false, "leftover process", process));
        history.unrecovered().forEach(what -> checker.require(false, "no recovery", what));
        history.journal()
                .forEach((id, status) ->
                        checker.require(!status.matches("executing|waiting"), "no recovery", id + " is " + status));
        return checker.violations;
    }

    private void checkWrites(Call call) {
        long writes = arrivalsOf(call).stream().filter(Arrival::wrote).count();
        require(writes <= 1 && (!call.writes() || call.operations().size() <= 1), "write twice", call);
        if (call.writes()) {
            Stream.concat(call.operations().stream(), arrivalsOf(call).stream().map(Arrival::operation))
                    .distinct()
                    .forEach(id -> {
                        String status = history.journal().getOrDefault(id, "missing");
                        boolean settled = call.told().matches("completed|no_effect");
                        require(
                                !status.equals("missing") && (!settled || status.equals(call.told())),
                                "acknowledged change lost",
                                call + " is " + status);
                        require(
                                !status.equals(writes > 0 ? "no_effect" : "completed"),
                                "wrong outcome",
                                call + " is " + status);
                    });
        }
    }

    /** A call may see only what no acknowledged change had replaced before the call began. */
    private void checkSecret(Call call) {
        List<Change> all = changes.getOrDefault(call.team(), List.of());
        long fence = all.stream()
                .filter(change -> change.acknowledged() && change.ended() < call.began())
                .mapToLong(Change::began)
                .max()
                .orElse(Long.MIN_VALUE);
        Set<Optional<String>> possible = all.stream()
                .filter(change -> change.began() < call.ended() + LINGERING
                        && change.ended() + (change.acknowledged() ? 0 : LINGERING) >= fence)
                .filter(change -> change.value().isPresent() || change.began() < call.ended())
                .map(Change::value)
                .collect(toSet());
        arrivalsOf(call)
                .forEach(arrival ->
                        require(possible.contains(Optional.of(arrival.secret())), "use after removal", call));
        require(
                !call.foundNoSecret() || possible.contains(Optional.<String>empty()),
                "acknowledged change lost",
                call + " found no secret");
    }

    private void checkGenerations(String team, long last) {
        List<JsonNode> recorded = records("input.change")
                .filter(record -> record.path("subject").asText().startsWith(team + "/"))
                .toList();
        require(
                recorded.stream()
                        .map(record -> record.path("generation").asLong())
                        .sorted()
                        .toList()
                        .equals(LongStream.rangeClosed(1, last).boxed().toList()),
                "generation skipped",
                team);
        List<Change> sets = changes.getOrDefault(team, List.of()).stream()
                .filter(change -> change.value().isPresent())
                .toList();
        long sealed = recorded.stream()
                .filter(record -> record.path("msg").asText().equals("sealed"))
                .count();
        require(
                sealed >= sets.stream().filter(Change::acknowledged).count(),
                "acknowledged change lost",
                team + " has " + sealed + " writes");
        require(sealed <= sets.size(), "write twice", team + " has " + sealed + " writes");
        sets.stream()
                .filter(change -> change.generation() > 0)
                .collect(groupingBy(Change::generation, counting()))
                .forEach((generation, winners) ->
                        require(winners == 1, "generation given twice", team + " " + generation));
    }

    private void checkAudit() {
        history.audit().stream().collect(groupingBy(Link::chain)).forEach((name, links) -> {
            ChainVerifier chain = new ChainVerifier(Optional.empty());
            links.forEach(chain::accept);
            chain.damage().ifPresent(damage -> require(false, "audit chain damaged", name + ": " + damage.detail()));
        });
        Set<String> recorded = records("call.relay")
                .map(record -> record.path("operation_id").asText())
                .collect(toSet());
        history.arrivals()
                .forEach(arrival ->
                        require(recorded.contains(arrival.operation()), "call not audited", arrival.operation()));
    }

    private Stream<JsonNode> records(String operation) {
        return history.audit().stream()
                .map(Link::record)
                .filter(record -> record.path("op").asText().equals(operation));
    }

    private List<Arrival> arrivalsOf(Call call) {
        return arrivals.getOrDefault(call.id(), List.of());
    }

    private void require(boolean holds, String promise, Object evidence) {
        if (!holds) {
            violations.add(promise + ": " + evidence);
        }
    }
}
