package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short run with one fault of each kind, unless {@code ./postern chaos} asks for a longer one. */
class ChaosTest {
    @Test
    void run_breaksNoPromise_andTheCheckerFindsWhatIsPlanted(@TempDir Path directory) throws Exception {
        History history = new Run(
                        Long.getLong("postern.chaos.seed", 1),
                        Integer.getInteger("postern.chaos.operations", 400),
                        Integer.getInteger("postern.chaos.faults", 10))
                .perform(directory);

        Map<Boolean, List<String>> planted = Checker.violations(history).stream()
                .collect(Collectors.partitioningBy(violation -> violation.contains(Planting.MARK)));

        assertThat(planted.get(false)).isEmpty();
        assertThat(planted.get(true))
                .map(violation -> violation.split(":", 2)[0])
                .hasSameElementsAs(Planting.VIOLATIONS);
        System.out.println("no violation, and the checker found each that was planted");
    }
}
