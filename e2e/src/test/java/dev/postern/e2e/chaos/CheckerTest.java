package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.e2e.chaos.History.Arrival;
import dev.postern.e2e.chaos.History.Authority;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Change;
import dev.postern.e2e.chaos.History.Rule;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each rule of the checker, on a small history that breaks it. */
class CheckerTest {
    private final List<Change> changes =
            new ArrayList<>(List.of(new Change("a/ledger", Optional.of("canary-1"), 1, 2, true, 0)));
    private final List<Arrival> arrivals = new ArrayList<>(List.of(arrival("c", "o", true)));
    private long generation = 1;
    private Map<String, String> journal = Map.of("o", "completed");
    private boolean foundNoSecret;
    private Set<String> leaks = Set.of();
    private Map<String, Long> revocations = Map.of();
    private final List<Call> others = new ArrayList<>();
    private Authority authority = new Authority("brain", Rule.PLAIN, false, Optional.empty(), Optional.empty());

    @Test
    void soundHistory_hasNoViolation() {
        assertThat(broken(history())).isEmpty();
    }

    @Test
    void duplicate_leak_andUnauditedCall_areFound() {
        arrivals.addAll(List.of(arrivals.get(0), arrival("other", "p", false)));
        Leaks search = new Leaks();
        search.search("log", "Y2FuYXJ5LTE=");
        leaks = search.places();

        assertThat(broken(history())).containsExactlyInAnyOrder("write twice", "canary", "call not audited");
    }

    @Test
    void write_needsAnApprovalThatCameFirst_ofItsOwnBody_andBeforeItsAgentWasRevoked() {
        authority = new Authority("brain", Rule.ASKED, false, Optional.of(12L), Optional.of("sent"));
        revocations = Map.of("brain", 13L);
        assertThat(broken(history())).isEmpty();

        authority = new Authority("brain", Rule.PLAIN, true, Optional.of(16L), Optional.of("another"));
        assertThat(broken(history())).containsExactly("not admitted", "not as approved", "call after revocation");
    }

    @Test
    void count_isExceededOnlyByUsesThatMustShareAPeriod() {
        authority = new Authority("brain", Rule.COUNTED, false, Optional.empty(), Optional.empty());
        for (int use = 0; use < History.COUNT; use++) {
            long began = use == 0 ? -History.COUNT_PERIOD.toNanos() : 10;
            others.add(new Call("c" + use, "a/ledger", authority, false, began, 20, Set.of(), "completed", false));
            arrivals.add(arrival("c" + use, "o", false));
        }
        assertThat(broken(history())).isEmpty();

        others.set(0, new Call("c0", "a/ledger", authority, false, 10, 20, Set.of(), "completed", false));
        assertThat(broken(history())).containsOnly("count exceeded");
    }

    @Test
    void secret_mayBeUsedWhileItIsBeingRemoved_butNotAfter() {
        changes.add(new Change("a/ledger", Optional.empty(), 3, 11, true, 0));
        changes.add(new Change("a/ledger", Optional.empty(), 3, 4, false, 0));
        assertThat(broken(history())).isEmpty();

        changes.add(new Change("a/ledger", Optional.empty(), 3, 4, true, 0));
        assertThat(broken(history())).containsExactly("use after removal");
    }

    @Test
    void lostSecret_andLostOperation_areFound() {
        foundNoSecret = true;
        journal = Map.of();
        assertThat(broken(history())).containsExactly("acknowledged change lost", "acknowledged change lost");
    }

    @Test
    void completedWrite_thatNeverArrived_isFound() {
        arrivals.clear();
        assertThat(broken(history())).containsExactly("wrong outcome");
    }

    @Test
    void skippedGeneration_andUnendedOperation_areFound() {
        generation = 2;
        journal = Map.of("o", "completed", "p", "executing");
        assertThat(broken(history())).containsExactly("generation skipped", "no recovery");
    }

    private History history() {
        JsonNode change = StrictJson.object()
                .put("op", "input.change")
                .put("subject", "a/ledger/key")
                .put("msg", "sealed")
                .put("generation", generation);
        Trail audit = new Trail();
        audit.accept(only("credential", change));
        audit.accept(
                only("controller", StrictJson.object().put("op", "call.relay").put("operation_id", "o")));
        Call call = new Call("c", "a/ledger", authority, true, 10, 20, Set.of("o"), "completed", foundNoSecret);
        return new History(
                Stream.concat(Stream.of(call), others.stream()).toList(),
                changes,
                arrivals,
                revocations,
                Set.of(),
                journal,
                Map.of("a/ledger", generation),
                audit,
                leaks,
                List.of(),
                List.of(),
                List.of());
    }

    private static Arrival arrival(String call, String operation, boolean wrote) {
        return new Arrival(call, Optional.of(operation), "canary-1", wrote, "sent", 15);
    }

    private static Link only(String chain, JsonNode record) {
        return new ChainKey(Secret.randomToken()).sign(Link.following(Link.ORIGIN, chain, 1, record), Instant.EPOCH);
    }

    private static Stream<String> broken(History history) {
        return Checker.violations(history).stream().map(violation -> violation.split(":", 2)[0]);
    }
}
