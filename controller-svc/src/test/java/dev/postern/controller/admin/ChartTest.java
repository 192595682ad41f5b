package dev.postern.controller.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.journal.Disposition;
import dev.postern.controller.journal.OperationCounts;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartTest {
    private static final Instant NOW = Instant.parse("2026-03-10T14:20:00Z");

    @Test
    void over_eachPeriod_endsWithTheIntervalThatHoldsNow() {
        assertThat(Chart.over("", NOW).start()).isEqualTo("2026-03-09T15:00:00Z");
        assertThat(Chart.over("week", NOW).start()).isEqualTo("2026-03-04T00:00:00Z");
    }

    @Test
    void draw_stacksEachIntervalAgainstTheTallest() {
        JsonNode chart = Chart.over("week", NOW)
                .draw(List.of(
                        new OperationCounts.Tally(6, Disposition.UNCERTAIN, 1),
                        new OperationCounts.Tally(0, Disposition.COMPLETED, 2),
                        new OperationCounts.Tally(6, Disposition.COMPLETED, 3)));

        assertThat(chart.path("bars"))
                .map(bar -> bar.path("status").asText() + " " + bar.path("x") + " " + bar.path("y") + " "
                        + bar.path("height"))
                .containsExactly("completed 1 50.0 50.0", "completed 61 25.0 75.0", "uncertain 61 0.0 25.0");
        assertThat(chart.at("/legend/0/count").asInt()).isEqualTo(5);
    }
}
