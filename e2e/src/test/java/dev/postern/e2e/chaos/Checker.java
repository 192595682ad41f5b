package dev.postern.e2e.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.chaos.History.Arrival;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Says which promises a history breaks. It knows nothing of how the history was made. */
final class Checker {
    /** A change that got no answer may still land, until every timeout on its way has passed. */
    private static final long LINGERING = Duration.ofSeconds(30).toNanos();

    private final History history;
    private final Map<String, List<Change>> changes;
    private final Map<String, List<Arrival>> arrivals;
    private final List<String> violations = new ArrayList<>();

    private Checker(History history) {
        this.history = history;
        this.changes = history.changes().stream().collect(groupingBy(Change::credential));
        this.arrivals = history.arrivals().stream().collect(groupingBy(Arrival::call));
    }

    static List<String> violations(History history) {
        Checker checker = new Checker(history);
        history.calls().forEach(checker::checkWrites);
        history.calls().forEach(checker::checkSecret);
        history.calls().forEach(checker::checkAuthority);
        history.calls().stream()
                .filter(call -> call.authority().rule() == History.Rule.COUNTED)
                .collect(groupingBy(Call::team))
                .values()
                .forEach(checker::checkCount);
        history.notified().forEach(id -> checker.require(history.journal().containsKey(id), "notified of nothing", id));
        history.grown().forEach(measure -> checker.require(false, "not flat", measure));
        history.generations().forEach(checker::checkGenerations);
        checker.checkAudit();
        history.leaks().forEach(place -> checker.require(false, "canary", place));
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
            Stream.concat(
                            call.operations().stream(),
                            arrivalsOf(call).stream().flatMap(arrival -> arrival.operation().stream()))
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

    private void checkAuthority(Call call) {
        History.Authority authority = call.authority();
        boolean asks = call.writes() && (authority.confirmed() || authority.rule() == History.Rule.ASKED);
        // A call that waited starts again with its approval.
        long started = authority.approved().orElse(call.began());
        for (Arrival arrival : arrivalsOf(call)) {
            require(
                    authority.rule() != History.Rule.DENIED
                            && (!asks
                                    || authority
                                            .approved()
                                            .filter(sent -> sent < arrival.at())
                                            .isPresent()),
                    "not admitted",
                    call);
            require(authority.shown().orElse(arrival.body()).equals(arrival.body()), "not as approved", call);
            require(
                    history.revocations().getOrDefault(authority.agent(), started) >= started,
                    "call after revocation",
                    call);
        }
    }

    /** A use is counted between its call's beginning and its arrival, so only those that lie wholly in a period must share one. */
    private void checkCount(List<Call> counted) {
        record Use(Call call, long arrived) {}
        List<Use> uses = counted.stream()
                .flatMap(call -> arrivalsOf(call).stream().map(arrival -> new Use(call, arrival.at())))
                .toList();
        for (Use last : uses) {
            long from = last.arrived() - History.COUNT_PERIOD.toNanos();
            require(
                    uses.stream()
                                    .filter(use -> use.call().began() > from && use.arrived() <= last.arrived())
                                    .count()
                            <= History.COUNT,
                    "count exceeded",
                    last.call());
        }
    }

    /** A call may see only what no acknowledged change had replaced before the call began. */
    private void checkSecret(Call call) {
        List<Change> all = changes.getOrDefault(call.credential(), List.of());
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

    private void checkGenerations(String credential, long last) {
        List<JsonNode> recorded = history.audit().inputChanges.stream()
                .filter(record -> record.path("subject").asText().startsWith(credential + "/"))
                .toList();
        require(
                recorded.stream()
                        .map(record -> record.path("generation").asLong())
                        .sorted()
                        .toList()
                        .equals(LongStream.rangeClosed(1, last).boxed().toList()),
                "generation skipped",
                credential);
        List<Change> sets = changes.getOrDefault(credential, List.of()).stream()
                .filter(change -> change.value().isPresent())
                .toList();
        long sealed = recorded.stream()
                .filter(record -> record.path("msg").asText().equals("sealed"))
                .count();
        require(
                sealed >= sets.stream().filter(Change::acknowledged).count(),
                "acknowledged change lost",
                credential + " has " + sealed + " writes");
        require(sealed <= sets.size(), "write twice", credential + " has " + sealed + " writes");
        sets.stream()
                .filter(change -> change.generation() > 0)
                .collect(groupingBy(Change::generation, counting()))
                .forEach((generation, winners) ->
                        require(winners == 1, "generation given twice", credential + " " + generation));
    }

    private void checkAudit() {
        history.audit()
                .chains
                .forEach((name, chain) -> chain.damage()
                        .ifPresent(damage -> require(false, "audit chain damaged", name + ": " + damage.detail())));
        Stream.concat(
                        history.arrivals().stream().flatMap(arrival -> arrival.operation().stream()),
                        history.calls().stream()
                                .filter(call ->
                                        call.writes() && !arrivalsOf(call).isEmpty())
                                .flatMap(call -> call.operations().stream()))
                .distinct()
                .forEach(operation ->
                        require(history.audit().relayed.contains(operation), "call not audited", operation));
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
