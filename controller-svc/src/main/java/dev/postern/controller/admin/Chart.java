package dev.postern.controller.admin;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.journal.Disposition;
import dev.postern.controller.journal.OperationCounts;
import dev.postern.spec.json.StrictJson;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stacked bars of outcomes, one for each hour or UTC day up to now, on a canvas that is 100 units high. */
record Chart(String period, Instant start, Duration step, int steps) {
    private static final double HEIGHT = 100;
    private static final int PITCH = 10;

    /** {@code period} is {@code week} or {@code month}; anything else is a day. */
    static Chart over(String period, Instant now) {
        return switch (period) {
            case "week" -> ending(period, now, ChronoUnit.DAYS, 7);
            case "month" -> ending(period, now, ChronoUnit.DAYS, 30);
            default -> ending("day", now, ChronoUnit.HOURS, 24);
        };
    }

    ObjectNode draw(List<OperationCounts.Tally> counts) {
        Map<Integer, Long> totals =
                counts.stream().collect(toMap(OperationCounts.Tally::step, OperationCounts.Tally::count, Long::sum));
        long peak = totals.values().stream().max(Long::compare).orElse(0L);
        ObjectNode chart = StrictJson.object()
                .put("width", steps * PITCH)
                .put("peak", peak)
                .put("start", start.toString());
        Map<Integer, Double> tops = new HashMap<>();
        for (Disposition status : Disposition.values()) {
            long total = 0;
            for (OperationCounts.Tally tally : counts) {
                if (tally.disposition() == status) {
                    total += tally.count();
                    double height = HEIGHT * tally.count() / peak;
                    chart.withArrayProperty("bars")
                            .addObject()
                            .put("status", status.wireName())
                            .put("count", tally.count())
                            .put(
                                    "from",
                                    start.plus(step.multipliedBy(tally.step())).toString())
                            .put("x", tally.step() * PITCH + 1)
                            .put("y", HEIGHT - tops.merge(tally.step(), height, Double::sum))
                            .put("height", height);
                }
            }
            chart.withArrayProperty("legend")
                    .addObject()
                    .put("status", status.wireName())
                    .put("count", total);
        }
        return chart;
    }

    private static Chart ending(String period, Instant now, ChronoUnit unit, int steps) {
        return new Chart(period, now.truncatedTo(unit).minus(steps - 1L, unit), unit.getDuration(), steps);
    }
}
