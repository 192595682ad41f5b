package dev.postern.e2e.chaos;

import dev.postern.chain.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a chaos run did and saw. Times are in nanoseconds, on one clock.
 *
 * @param journal how each operation stood at the end, by id
 * @param generations the generation that each Team's secret had at the end
 * @param texts everything that must hold no secret, by where it is from
 * @param leftovers processes that outlived what started them
 * @param unrecovered what still did not work once the faults had ended
 */
record History(
        List<Call> calls,
        List<Change> changes,
        List<Arrival> arrivals,
        Map<String, String> journal,
        Map<String, Long> generations,
        List<Link> audit,
        Map<String, String> texts,
        List<String> leftovers,
        List<String> unrecovered) {
    /** Every secret of a run starts with this. */
    static final String CANARY = "canary";

    /**
     * One invocation, with all its repeats.
     *
     * @param operations each operation id that an answer gave
     * @param told the last status that the caller was given
     * @param foundNoSecret whether it was told that the Team has none
     */
    record Call(
            String id,
            String team,
            boolean writes,
            long began,
            long ended,
            Set<String> operations,
            String told,
            boolean foundNoSecret) {}

    /**
     * An attempt to set a Team's secret, or to remove it if there is no {@code value}.
     *
     * @param generation the one that a compare-and-swap was given, and otherwise 0
     */
    record Change(String team, Optional<String> value, long began, long ended, boolean acknowledged, long generation) {}

    /** A request that reached the provider, and whether it wrote there. */
    record Arrival(String call, String operation, String secret, boolean wrote) {}

    History with(Arrival arrival) {
        return new History(
                calls,
                changes,
                Stream.concat(arrivals.stream(), Stream.of(arrival)).toList(),
                journal,
                generations,
                audit,
                texts,
                leftovers,
                unrecovered);
    }

    History withText(String place, String text) {
        Map<String, String> more = new HashMap<>(texts);
        more.put(place, text);
        return new History(calls, changes, arrivals, journal, generations, audit, more, leftovers, unrecovered);
    }
}
