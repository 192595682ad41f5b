package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.e2e.chaos.History.Arrival;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Change;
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
            new ArrayList<>(List.of(new Change("a", Optional.of("canary-1"), 1, 2, true, 0)));
    private final List<Arrival> arrivals = new ArrayList<>(List.of(new Arrival("c", "o", "canary-1", true)));
    private long generation = 1;
    private Map<String, String> journal = Map.of("o", "completed");
    private boolean foundNoSecret;

    @Test
    void soundHistory_hasNoViolation() {
        assertThat(broken(history())).isEmpty();
    }

    @Test
    void duplicate_leak_andUnauditedCall_areFound() {
        assertThat(broken(history().with(arrivals.get(0)))).containsExactly("write twice");
        assertThat(broken(history().withText("log", "Y2FuYXJ5LTE="))).containsExactly("canary");
        assertThat(broken(history().with(new Arrival("other", "p", "canary-1", false))))
                .containsExactly("call not audited");
    }

    @Test
    void secret_mayBeUsedWhileItIsBeingRemoved_butNotAfter() {
        changes.add(new Change("a", Optional.empty(), 3, 11, true, 0));
        changes.add(new Change("a", Optional.empty(), 3, 4, false, 0));
        assertThat(broken(history())).isEmpty();

        changes.add(new Change("a", Optional.empty(), 3, 4, true, 0));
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
        return new History(
                List.of(new Call("c", "a", true, 10, 20, Set.of("o"), "completed", foundNoSecret)),
                changes,
                arrivals,
                journal,
                Map.of("a", generation),
                List.of(
                        only("credential", change),
                        only(
                                "controller",
                                StrictJson.object().put("op", "call.relay").put("operation_id", "o"))),
                Map.of(),
                List.of(),
                List.of());
    }

    private static Link only(String chain, JsonNode record) {
        return new ChainKey(Secret.randomToken()).sign(Link.following(Link.ORIGIN, chain, 1, record), Instant.EPOCH);
    }

    private static Stream<String> broken(History history) {
        return Checker.violations(history).stream().map(violation -> violation.split(":", 2)[0]);
    }
}
