package dev.postern.e2e.chaos;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a chaos run did and saw. Times are in nanoseconds, on one clock.
 *
 * @param revocations when the revocation of each agent was answered, by its name
 * @param notified the operations that a notification named
 * @param journal how each operation stood at the end, by id
 * @param generations the generation that each Stored Input had at the end, by credential
 * @param leaks the places where a secret was found
 * @param leftovers processes that outlived what started them
 * @param unrecovered what still did not work once the faults had ended
 * @param grown the measures that were not flat
 */
record History(
        List<Call> calls,
        List<Change> changes,
        List<Arrival> arrivals,
        Map<String, Long> revocations,
        Set<String> notified,
        Map<String, String> journal,
        Map<String, Long> generations,
        Trail audit,
        Set<String> leaks,
        List<String> leftovers,
        List<String> unrecovered,
        List<String> grown) {
    /** Every secret of a run starts with this. */
    static final String CANARY = "canary";

    /** Each Team's rules let this many {@link Rule#COUNTED} writes leave in any {@link #COUNT_PERIOD}. */
    static final int COUNT = 3;

    static final Duration COUNT_PERIOD = Duration.ofSeconds(30);

    /** What a Team's rules say of a write. A call's id starts with the name. */
    enum Rule {
        PLAIN,
        COUNTED,
        ASKED,
        DENIED
    }

    /**
     * One invocation, with all its repeats.
     *
     * @param credential its Team and Assistant, which have one
     * @param operations each operation id that an answer gave
     * @param told the last status that the caller was given
     * @param foundNoSecret whether it was told that the Team has none
     */
    record Call(
            String id,
            String credential,
            Authority authority,
            boolean writes,
            long began,
            long ended,
            Set<String> operations,
            String told,
            boolean foundNoSecret) {
        String team() {
            return credential.split("/", 2)[0];
        }
    }

    /**
     * Who made a call, and what let it leave.
     *
     * @param confirmed whether its Team asks before any write
     * @param approved when its approval was first sent
     * @param shown the body of the request that was approved
     */
    record Authority(String agent, Rule rule, boolean confirmed, Optional<Long> approved, Optional<String> shown) {}

    /**
     * An attempt to set a credential, or to remove it if there is no {@code value}.
     *
     * @param generation the one that a compare-and-swap was given, and otherwise 0
     */
    record Change(
            String credential, Optional<String> value, long began, long ended, boolean acknowledged, long generation) {}

    /**
     * A request that reached the provider, and whether it wrote there.
     *
     * @param operation empty unless the request named it
     * @param secret the one that it carried, or from which its token was minted
     */
    record Arrival(String call, Optional<String> operation, String secret, boolean wrote, String body, long at) {}
}
