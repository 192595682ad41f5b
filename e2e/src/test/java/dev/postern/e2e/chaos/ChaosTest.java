package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A short run, unless {@code ./postern chaos} asks for a longer one. */
class ChaosTest {
    @Test
    void run_breaksNoPromise_andTheCheckerFindsWhatIsPlantedInItsHistory() throws Exception {
        History history = new Run(
                        Long.getLong("postern.chaos.seed", 1),
                        Integer.getInteger("postern.chaos.operations", 120),
                        Integer.getInteger("postern.chaos.kills", 5))
                .perform();

        assertThat(Checker.violations(history)).isEmpty();

        History.Arrival write = history.arrivals().stream()
                .filter(History.Arrival::wrote)
                .findFirst()
                .orElseThrow();
        List<String> planted =
                Checker.violations(history.with(write).withText("a planted log line", "key=" + write.secret()));
        System.out.println("no violation. With a duplicate and a leak planted: " + planted);
        assertThat(planted).map(violation -> violation.split(":", 2)[0]).containsExactly("write twice", "canary");
    }
}
